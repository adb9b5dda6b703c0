-- A fault strikes at its bit or its cycle, and every kind is safe under rollback.
for bit = 1, 7 do
    local p1, p2 = start("talker.gb")
    frames(10)
    p2:fault("unplug", { bit = bit })
    p1:hold("a")
    wait(function() return p1:read("count") == 1 end)
    expect(p1:read("last"), 0xFF >> bit, "the byte cut at bit " .. bit)
end

local saw_low_at
local p1 = start("talker.gb", { phase = 0, pins = function(port)
    port:wait(499000)
    while port:level("SIN") == 0 do
    end
    saw_low_at = cycle()
end })
p1:fault("power-off", { cycle = 500001 })
frames(5)
expect(saw_low_at, 500016, "the first look after the power went")

-- A fault that changes nothing still stops the consoles, and so slices the run in another way.
for _, rom in ipairs({ "chaos.gb", "chaos.gba", "chaos.ngp", "demo.gb", "demo.gba", "demo.ngp" }) do
    for offset = 9001, 99001, 30000 do
        local hashes = {}
        for extra_stops = 0, 20, 20 do
            local first, second = start(rom)
            frames(6)
            second:fault("power-off", { cycle = cycle() + offset })
            for stop = 1, extra_stops do
                first:fault("plug", { cycle = cycle() + offset - 37 * stop })
            end
            frames(1)
            table.insert(hashes, hash())
        end
        expect(hashes[2], hashes[1], rom .. "'s hash when switched off after " .. offset)
    end
end

local kinds = {
    ["talker.gb"] = { "unplug-cgb-e", "drop-edge", "extra-edge", "irregular-clock" },
    ["talker.gba"] = { "bad-stop-bit", "reverse-chain", "break-chain", "absent", "late-interrupt" },
    ["chaos.ngp"] = { "stuck-rts", "stuck-rts-on", "wrong-rate" },
}
for rom, its_kinds in pairs(kinds) do
    local function ending(kind, rollback)
        local _, p2 = start(rom, { rollback_test = rollback, press = "0:1:a:99" })
        frames(8)
        if kind then
            p2:fault(kind, { cycle = cycle() + 12345 })
        end
        local hashes = ""
        for _ = 1, 4 do
            frames(1)
            hashes = hashes .. hash()
        end
        return hashes
    end
    local untroubled = ending(nil, 0)
    for _, kind in ipairs({ "unplug", "reset", "noise", table.unpack(its_kinds) }) do
        local troubled = ending(kind, 0)
        assert(troubled ~= untroubled, kind .. " changed nothing")
        expect(ending(kind, 2), troubled, "the hashes after " .. kind .. " and rollbacks")
    end
end
