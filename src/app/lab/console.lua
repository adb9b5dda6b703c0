-- One console, as a scenario handles it.
local native = ...

local PRESS_FRAMES = 6

---@alias Place integer|string an address, or a symbol's name

---@class Console
---@field player integer
---@field private game table
---@field private rom string?
---@field private held integer
---@field private names table<string, integer>?
---@field private lines string[]
---@field private unfinished_line string
local Console = {}
Console.__index = Console

---@param game table
---@param player integer
---@param rom string?
---@return Console
function native.new_console(game, player, rom)
    return setmetatable(
        { game = game, player = player, rom = rom, held = 0, lines = {}, unfinished_line = "" },
        Console
    )
end

---@param console Console
---@return integer
local function player_of(console)
    if getmetatable(console) ~= Console then
        error("a console's functions take a colon, as in p1:press(\"a\")", 0)
    elseif console.game ~= native.game then
        error("this console belongs to an earlier start()", 0)
    end
    return console.player
end

---@param buttons string such as "a+up"
---@return integer
local function bits_of(buttons)
    local bits = 0
    for name in buttons:gmatch("[^+%s,]+") do
        bits = bits | native.button(name)
    end
    return bits
end

---@param buttons string
function Console:hold(buttons)
    player_of(self)
    self.held = self.held | bits_of(buttons)
end

---@param buttons string? all of them by default
function Console:release(buttons)
    player_of(self)
    self.held = buttons and self.held & ~bits_of(buttons) or 0
end

---The pause afterwards lets the game tell this press from the next.
---@param buttons string
---@param count integer? frames
function Console:press(buttons, count)
    Console.hold(self, buttons)
    native.run_frames(count or PRESS_FRAMES)
    self:release(buttons)
    native.run_frames(PRESS_FRAMES)
end

---@param path string
function Console:symbols(path)
    player_of(self)
    self.names = self.names or {}
    if not native.read_symbols(native.beside(path), self.names, self.game.console == "gb") then
        native.refuse(native.beside(path) .. ": cannot be read; name a .noi, .sym or ELF file")
    end
end

---@param console Console
---@return table<string, integer>
local function names_beside_rom(console)
    local names = {}
    for _, stem in ipairs({ console.rom, console.rom and (console.rom:gsub("%.[^./]*$", "")) }) do
        for _, extension in ipairs({ ".elf", ".noi", ".sym" }) do
            native.read_symbols(stem .. extension, names, console.game.console == "gb")
        end
    end
    return names
end

---@param place Place
---@return integer
function Console:address(place)
    player_of(self)
    if type(place) ~= "string" then
        return place
    end
    self.names = self.names or names_beside_rom(self)
    local hint = next(self.names) and "" or "; put a .noi, .sym or .elf file beside the ROM"
    return self.names[place] or self.names["_" .. place] -- as C compilers spell it
        or native.refuse(("no symbol '%s'%s"):format(place, hint))
end

---@param size integer?
---@return string
local function format_for(size)
    if size and not (math.type(size) == "integer" and size >= 1 and size <= 8) then
        error("a number has 1 to 8 bytes; for more, use a string", 0)
    end
    return "<I" .. (size or 1)
end

---@param place Place
---@param count integer
---@return string
function Console:bytes(place, count)
    return native.peek(player_of(self), self:address(place), count)
end

---@param place Place
---@param size integer? bytes, the lowest first
---@return integer
function Console:read(place, size)
    return (format_for(size):unpack(Console.bytes(self, place, size or 1)))
end

---@param place Place
---@param value integer|string
---@param size integer?
function Console:write(place, value, size)
    player_of(self)
    if type(value) ~= "string" then
        local format = value < 0 and format_for(size):lower() or format_for(size)
        local fits, bytes = pcall(string.pack, format, value)
        value = fits and bytes or error(("%s does not fit %d byte(s)"):format(value, size or 1), 0)
    end
    native.poke(self.player, self:address(place), value)
end

---Every line that the game has printed.
---@return string[]
function Console:prints()
    local text = native.take_prints(player_of(self))
    local start = 1
    for line, after in text:gmatch("([^\n]*)\n()") do
        table.insert(self.lines, self.unfinished_line .. line)
        self.unfinished_line, start = "", after
    end
    self.unfinished_line = self.unfinished_line .. text:sub(start)
    return self.lines
end

---The first printed line that has this text in it.
---@param text string
---@return string?
function Console:printed(text)
    for _, line in ipairs(Console.prints(self)) do
        if line:find(text, 1, true) then
            return line
        end
    end
    return nil
end

---@param kind string
---@param when {cycle: integer?, bit: integer?, amount: integer?}?
function Console:fault(kind, when)
    player_of(self)
    local given = { cycle = 0, bit = 0, amount = 0 }
    for key, value in pairs(when or {}) do
        key = tostring(key):lower()
        given[key] = given[key] and value
            or error(("a fault has a cycle, a bit and an amount, but no '%s'"):format(key), 0)
    end
    native.fault(self.player, kind, given.cycle, given.bit, given.amount)
end

---@return integer
function Console:sent()
    return (native.counts(player_of(self)))
end

---@return integer
function Console:received()
    return (select(2, native.counts(player_of(self))))
end

---@param x integer
---@param y integer
---@return integer rgb as 0xRRGGBB
function Console:pixel(x, y)
    return native.pixel(player_of(self), x, y)
end
