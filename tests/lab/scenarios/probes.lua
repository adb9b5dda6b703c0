-- The probe ROMs pass here, read as the docs say, and fail on a cable that is wrong.
local REPORT = { gb = 0xC800, gba = 0x02000000, ngp = 0x4000 }
local PASSED, READING = 1, 3

local function verdict_of(console, report)
    return wait(function() return console:read(report) ~= 0 and console:read(report) end)
end

local function readings_of(console, report)
    local readings = {}
    for row = report + 4, report + 4 * 18, 4 do
        if console:read(row + 2) == READING then
            table.insert(readings, console:read(row, 2))
        end
    end
    return readings
end

local function check(rom, options, readings)
    local report = REPORT[rom:match("%w+$")]
    local consoles = { start(rom, options) }
    frames(30)
    consoles[1]:press("a")
    for player, console in ipairs(consoles) do
        expect(verdict_of(console, report), PASSED, rom .. "'s verdict on player " .. player)
    end
    expect(readings_of(consoles[1], report), readings, rom .. "'s readings")
end

check("probe-alone.gb", { players = 1, model = "dmg" }, { 0x01 })
check("probe-alone.gb", { players = 1, model = "cgb" }, { 0x01 })
check("probe-alone.gba", { players = 1 }, {})
check("probe-alone.ngp", { players = 1 }, { 0, 1 })
check("probe-linked.gb", { model = "dmg" }, { 0x00, 0xFF })
check("probe-linked.gb", { model = "cgb,dmg" }, { 0x00, 0xFF })
for players = 2, 4 do
    check("probe-linked.gba", { players = players }, { 2, 2, 2, 2 })
end
check("probe-linked.ngp", {}, { 1, 0, 0x90, 0x80, 0x11, 0x04, 0xE8 })

for console, fault in pairs({ gb = "drop-edge", gba = "break-chain", ngp = "wrong-rate" }) do
    local p1, p2 = start("probe-linked." .. console)
    frames(30)
    p1:hold("a")
    wait(function() return console ~= "gb" or p2:received() > 1 end) -- its greeting is retried
    p2:fault(fault)
    assert(verdict_of(p1, REPORT[console]) > 0x80, console .. "'s probe passes with " .. fault)
end
