-- Names of addresses, from the files that linkers write: .noi, .sym and ELF.
local native = ...

---An address in one of a Game Boy's banks, whichever is mapped.
---@param number integer
---@param address integer
---@return integer
function native.bank(number, address)
    return (number + 1) << 16 | address
end

---Linkers give bank 0 to whatever is not banked, except in the cartridge's RAM.
---@param bank integer
---@param address integer
---@return integer
local function game_boy_address(bank, address)
    local is_save = address >= 0xA000 and address < 0xC000
    local is_switched = address >= 0x4000 and address < 0x8000 or address >> 12 == 0xD
    return (is_save or is_switched and bank > 0) and native.bank(bank, address) or address
end

---@param text string
---@param names table<string, integer>
---@param is_game_boy boolean
local function read_lines(text, names, is_game_boy)
    for line in text:gsub("^\xEF\xBB\xBF", ""):gmatch("[^\r\n]+") do
        local bank, address, name = line:match("^%s*(%x+):(%x%x%x%x)%s+([^%s;]+)")
        if bank then
            address = bank .. address
        else
            address, name = line:match("^%s*(%x+)%s+([^%s;]+)%s*$")
            if not name then
                name, address = line:match("^DEF%s+(%S+)%s+0[xX](%x+)")
            end
        end
        if name then
            local value = tonumber(address, 16)
            names[name] = is_game_boy and game_boy_address(value >> 16, value & 0xFFFF) or value
        end
    end
end

local SYMBOL_TABLE, SYMBOL_SIZE, FUNCTION, ARM = 2, 16, 2, 40

---@param elf string
---@param names table<string, integer>
local function read_elf(elf, names)
    assert(elf:sub(5, 6) == "\1\1") -- 32 bits, low byte first
    local is_arm = string.unpack("<I2", elf, 19) == ARM
    local sections, section_size, section_count = string.unpack("<I4xxxxxxxxxxI2I2", elf, 33)
    local function section(number)
        return string.unpack("<xxxxI4xxxxxxxxI4I4I4", elf, 1 + sections + number * section_size)
    end
    for number = 0, section_count - 1 do
        local kind, start, size, link = section(number)
        if kind == SYMBOL_TABLE then
            local _, strings = section(link)
            for at = start + 1, start + size, SYMBOL_SIZE do
                local name, value, info = string.unpack("<I4I4xxxxB", elf, at)
                local is_code = is_arm and info & 0xF == FUNCTION -- whose low bit says "Thumb"
                names[string.unpack("z", elf, 1 + strings + name)] = is_code and value & ~1 or value
            end
        end
    end
end

---Adds a file's names. Returns nothing if it cannot be opened.
---@param path string
---@param names table<string, integer>
---@param is_game_boy boolean
---@return true?
function native.read_symbols(path, names, is_game_boy)
    local file <close> = io.open(path, "rb")
    local content = file and file:read("a")
    if not content then
        return nil
    end
    if content:sub(1, 4) ~= "\127ELF" then
        read_lines(content, names, is_game_boy)
    elseif not pcall(read_elf, content, names) then
        native.refuse(path .. ": a damaged ELF file, or one that is not for a handheld")
    end
    return true
end
