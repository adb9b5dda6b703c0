-- The functions that a scenario calls by name, apart from start().
local native = ...

local WAIT_FRAMES = 600
local NOBODY = { held = 0 }

-- A failure must repeat, and Lua would draw its random numbers and its order of keys afresh.
math.randomseed(0)

---@param a any
---@param b any
---@return boolean
local function comes_before(a, b)
    if type(a) ~= type(b) then
        return type(a) < type(b)
    end
    return (type(a) == "number" or type(a) == "string") and a < b or a == false and b
end

local unordered_pairs = pairs

---@param of table
---@return function, any?, any?
function pairs(of)
    local step, state, first = unordered_pairs(of)
    if step ~= next then
        return step, state, first
    end
    local keys, index = {}, 0
    for key in next, of do
        table.insert(keys, key)
    end
    table.sort(keys, comes_before)
    return function()
        repeat
            index = index + 1
        until keys[index] == nil or rawget(of, keys[index]) ~= nil
        return keys[index], rawget(of, keys[index])
    end
end

---@return table
local function started_game()
    return native.game or error("no game is running; call start() first", 0)
end

---@param count integer? 1 by default
function native.run_frames(count)
    if not (math.tointeger(count or 1) and (count or 1) >= 0) then
        error(("%s is not a whole number of frames"):format(count), 0)
    end
    local p1, p2, p3, p4 = table.unpack(started_game().consoles)
    for _ = 1, count or 1 do
        native.step(p1.held, (p2 or NOBODY).held, (p3 or NOBODY).held, (p4 or NOBODY).held)
    end
end

frames = native.run_frames
bank = native.bank

---@return integer
function frame()
    return (native.now())
end

---@return integer
function cycle()
    return (select(2, native.now()))
end

---@return integer
function phase()
    return started_game().phase
end

---@return string
function hash()
    return ("%016x"):format(native.hash())
end

---Runs frames until the condition gives something other than false or nil, and returns that.
---@generic T
---@param condition fun(): T
---@param deadline integer? frames
---@param what string? for the message
---@return T
function wait(condition, deadline, what)
    if type(condition) ~= "function" then
        error("wait() takes a function; to let time pass, use frames()", 0)
    end
    deadline = deadline or WAIT_FRAMES
    for waited = 0, deadline do
        local result = condition()
        if result then
            return result
        end
        native.run_frames(waited < deadline and 1 or 0)
    end
    error(("waited %d frames for %s"):format(deadline, what or "the condition"), 0)
end

---@param value any
---@return string
local function shown(value)
    if math.type(value) == "integer" and value > 9 then
        return ("%d (0x%X)"):format(value, value)
    elseif type(value) == "table" then
        local items = {}
        for index, item in ipairs(value) do
            items[index] = shown(item)
        end
        return "{" .. table.concat(items, ", ") .. "}"
    elseif type(value) == "string" then
        return '"' .. value:gsub('[%c"\\\128-\255]', function(byte)
            return ("\\x%02X"):format(byte:byte())
        end) .. '"'
    end
    return tostring(value)
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then
        return a == b
    end
    for _, either in ipairs({ a, b }) do
        for key in pairs(either) do
            if not same(a[key], b[key]) then
                return false
            end
        end
    end
    return true
end

---@param actual any
---@param expected any tables are compared by what they hold
---@param what string? for the message
function expect(actual, expected, what)
    if not same(actual, expected) then
        error(("%s is %s, not %s"):format(what or "the value", shown(actual), shown(expected)), 0)
    end
end

---@param path string
function screenshot(path)
    if not path:lower():find("%.png$") then
        error(path .. ": the name must end in .png", 0)
    end
    native.screenshot(native.beside(path))
end
