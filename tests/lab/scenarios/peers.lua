-- A function in place of the other console.
local answers = {}
local p1 = start("talker.gb", { peer = function(port)
    port:wait(1000000)
    answers = { port:clock(0x10), port:wait(2000), port:clock(0x20) }
    answers[2] = port:listen(0x30, 1000) or "late"
    answers[4] = port:listen(0x40)
end })
frames(20)
p1:press("a", 1)
expect(answers, { 0x00, "late", 0x11, 0x21 }, "what the Game Boy sent")

-- Bit by bit, with pauses that no console's clock has.
local received = 0
p1 = start("talker.gb", { pins = function(port)
    port:wait(1000000)
    for _, byte in ipairs({ 0xA4, 0x00 }) do
        for bit = 7, 0, -1 do
            port:drive("SCK", 0)
            port:drive("SOUT", byte >> bit & 1)
            port:wait(bit * 3000 + 1000)
            received = (received << 1 | port:level("SIN")) & 0xFF
            port:drive("SCK", 1)
            port:wait(bit == 0 and 5000 or 20)
        end
    end
end })
frames(20)
expect({ received, p1:read("count"), p1:received() }, { 0xA5, 2, 2 })

for _, is_parent in ipairs({ false, true }) do
    local rounds = {}
    p1 = start("talker.gba", { peer = function(port)
        port:wait(is_parent and 1000000 or 0)
        for word = 0x1001, 0x1003 do
            table.insert(rounds, (port:round(word)))
            port:wait(5000)
        end
    end })
    if is_parent then
        p1:fault("reverse-chain")
    end
    wait(function() return #rounds == 3 end, 20, "three rounds")
    expect(rounds[3], { 0x1003, 0x1003, 0xFFFF, 0xFFFF })
    expect(rounds[1], is_parent and { 0x1001, 0, 0xFFFF, 0xFFFF } or { 0, 0x1001, 0xFFFF, 0xFFFF })
end

local text = ""
start("talker.ngp", { peer = function(port)
    port:send("HAL")
    while true do
        text = text .. string.char(port:receive())
    end
end })
wait(function() return text == "IBM" end, 60, "the Pocket's answer")
