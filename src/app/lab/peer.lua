-- The other end of the cable, played by a function of the scenario's. It runs as a coroutine, which
-- sleeps in emulated time.
local native = ...

local ACCESS_CYCLES = 8 -- no CPU is quicker, and a Game Boy's port relies on that
local RECEIVED, TRANSMITTED = 4, 8 -- the Pocket's two interrupts
local RCNT, GENERAL_PURPOSE = 0x134, 0x8000
local LINES = {
    SC = 1, SD = 2, SI = 4, SO = 8, SCK = 1, SIN = 4, SOUT = 8, RTS = 1, CTS = 2, RXD = 4, TXD = 8,
}

---@class Port
---@field private game table
---@field private pending integer interrupts that nothing has waited for yet
---@field private inbox integer[]
---@field private lowered integer lines
local Port = {}
Port.__index = Port

---@param cycles integer? for ever by default
---@param wanted integer? interrupts that end the sleep early
local function sleep(cycles, wanted)
    if cycles and not (math.tointeger(cycles) and cycles >= 0) then
        error(("%s is not a whole number of cycles"):format(cycles), 0)
    elseif not coroutine.isyieldable() then
        error("only the peer's function can use its port", 0)
    end
    local _, now = native.now()
    coroutine.yield(cycles and now + math.max(math.tointeger(cycles), 1), wanted)
end

---@param names table<string, integer>
---@param name string
---@param kind string
---@return integer
local function look_up(names, name, kind)
    local number = names[tostring(name):upper()]
    return number or error(("no %s '%s'; there are %s"):format(kind, name, native.keys(names)), 0)
end

---@param cycles integer
function Port:wait(cycles)
    sleep(cycles)
end

---@param register string
---@return integer
function Port:read(register)
    local value = native.read(look_up(self.game.registers, register, "register"))
    sleep(ACCESS_CYCLES)
    return value
end

---@param register string
---@param value integer
function Port:write(register, value)
    native.write(look_up(self.game.registers, register, "register"), value)
    sleep(ACCESS_CYCLES)
end

---@param port Port
---@param wanted integer
---@param deadline integer? cycles
---@return boolean
local function take_interrupt(port, wanted, deadline)
    if port.pending & wanted == 0 then
        sleep(deadline, wanted)
    end
    local came = port.pending & wanted ~= 0
    port.pending = port.pending & ~wanted
    return came
end

---False if the deadline passed first.
---@param deadline integer? cycles
---@return boolean
function Port:wait_interrupt(deadline)
    return take_interrupt(self, ~0, deadline)
end

local GameBoy = setmetatable({}, Port)
GameBoy.__index = GameBoy

---@param port Port
---@param byte integer
---@param control integer
---@param deadline integer?
---@return integer?
local function exchange(port, byte, control, deadline)
    port:write("SB", byte)
    port.pending = 0
    port:write("SC", control)
    if port:wait_interrupt(deadline) then
        return port:read("SB")
    end
    port:write("SC", 0)
    return nil
end

---Exchanges a byte on the console's clock.
---@param byte integer
---@param deadline integer? cycles
---@return integer?
function GameBoy:listen(byte, deadline)
    return exchange(self, byte, 0x80, deadline)
end

---Exchanges a byte on our own clock.
---@param byte integer
---@param speed "fast"?
---@return integer?
function GameBoy:clock(byte, speed)
    return exchange(self, byte, speed == "fast" and 0x83 or 0x81)
end

local Advance = setmetatable({}, Port)
Advance.__index = Advance
local RATES = { ["9600"] = 0, ["38400"] = 1, ["57600"] = 2, ["115200"] = 3 }
local MULTIPLAYER, SI, ERROR, BUSY = 0x6000, 0x04, 0x40, 0x80

---Takes part in a multiplayer round, and starts it if we have the small plug.
---@param word integer
---@param rate integer? 115200 by default
---@param deadline integer? cycles
---@return integer[]? words
---@return boolean? has_error
function Advance:round(word, rate, deadline)
    local control = MULTIPLAYER | look_up(RATES, rate or 115200, "rate")
    self.pending = 0
    self:write("SIOCNT", control)
    self:write("RCNT", 0)
    self:write("SIOMLT_SEND", word)
    if self:read("SIOCNT") & (SI | BUSY) == 0 then
        self:write("SIOCNT", control | BUSY)
    end
    if not self:wait_interrupt(deadline) then
        return nil
    end
    local words = {}
    for seat = 1, 4 do
        words[seat] = self:read("SIOMULTI" .. seat - 1)
    end
    return words, self:read("SIOCNT") & ERROR ~= 0
end

local Pocket = setmetatable({}, Port)
Pocket.__index = Pocket

---Sets the port up as the BIOS does, at 19200 bit/s, and from now on collects what arrives.
---@param port Port
local function open(port)
    if not port.inbox then
        port.inbox = {}
        port:write("TRUN", 0x80)
        port:write("BR0CR", 0x05)
        port:write("SC0MOD", 0x69)
        port:write("RTS", 0)
    end
end

---Returns when the last byte has gone, which the console's RTS can put off.
---@param bytes integer|string
function Pocket:send(bytes)
    open(self)
    for byte in (type(bytes) == "string" and bytes or string.char(bytes)):gmatch(".") do
        self.pending = self.pending & ~TRANSMITTED
        self:write("SC0BUF", byte:byte())
        take_interrupt(self, TRANSMITTED)
    end
end

---@param deadline integer? cycles
---@return integer?
function Pocket:receive(deadline)
    open(self)
    if #self.inbox == 0 then
        self.pending = self.pending & ~RECEIVED
        take_interrupt(self, RECEIVED, deadline)
    end
    return table.remove(self.inbox, 1)
end

---An end with no port, only its four lines.
local Pins = { wait = Port.wait }
Pins.__index = Pins

---@param line string
---@param level 0|1 a line that is left at 1 can be pulled low by the console
function Pins:drive(line, level)
    local bit = look_up(LINES, line, "line")
    self.lowered = level == 0 and self.lowered | bit or self.lowered & ~bit
    native.write(RCNT, GENERAL_PURPOSE | self.lowered << 4)
    sleep(ACCESS_CYCLES)
end

---@param line string
---@return 0|1
function Pins:level(line)
    local is_high = native.read(RCNT) & look_up(LINES, line, "line") ~= 0
    sleep(ACCESS_CYCLES)
    return is_high and 1 or 0
end

local PORTS = { gb = GameBoy, gba = Advance, ngp = Pocket }

---Returns what the rig calls when the peer is due or interrupted. That returns when it is next due.
---@param play fun(port: Port)
---@param is_bare boolean
---@return fun(now: integer, signals: integer): integer?
function native.new_peer(play, is_bare)
    local thread = coroutine.create(play)
    local port, due, wanted
    return function(now, signals)
        local game = native.game
        if not port then
            local kind = is_bare and Pins or PORTS[game.console]
            port, due = setmetatable({ game = game, pending = 0, lowered = 0 }, kind), now
        end
        port.pending = port.pending | signals
        if port.inbox and signals & RECEIVED ~= 0 then
            table.insert(port.inbox, native.read(game.registers.SC0BUF))
        end
        if due and due <= now or port.pending & (wanted or 0) ~= 0 then
            local went_well
            went_well, due, wanted = coroutine.resume(thread, port)
            local problem = not went_well and native.place_error(due, thread)
            if coroutine.status(thread) == "dead" then
                due, wanted = nil, nil
            end
            assert(not problem, problem)
        end
        return due
    end
end
