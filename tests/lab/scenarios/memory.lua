-- Names, numbers, banks and prints, on each console.
for _, rom in ipairs({ "talker.gb", "talker.gba", "talker.ngp" }) do
    local p1, p2 = start(rom)
    expect(wait(function() return p2:printed("ell") end, 60), "hello", rom .. "'s print")
    expect(p1:prints(), { "hello" })
    p1:fault("unplug")
    frames(2)
    p1:write("count", 0x1234, 2)
    expect(p1:bytes("count", 2), "\x34\x12", rom .. "'s count")
    expect(p1:read(p1:address("count") + 1), 0x12)
    p1:write("count", -2, 2)
    expect(p1:read("count", 2), 0xFFFE)
    assert(p2:read("count", 2) < 100)
end

local p1 = start("talker.gb", { Players = 1, MODEL = "cgb" })
frames(5)
for number = 1, 3 do
    p1:write(bank(number, 0xD123), number)
    p1:write(bank(number, 0xA010), "ab" .. number)
end
expect(p1:read(0xD123), 1, "the mapped bank")
local symbols <close> = io.open("banked.sym", "w")
symbols:write("\xEF\xBB\xBF; a comment\r\n03:d123 wThird\r\n")
symbols:write("02:A010 sSecond.name\r\n00:D123 wMapped\r\n")
symbols:flush()
p1:symbols("banked.sym")
expect({ p1:read("wThird"), p1:bytes("sSecond.name", 3), p1:read("wMapped") }, { 3, "ab2", 1 })
