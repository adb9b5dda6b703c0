-- start(): turns a scenario's ROMs and options into the command line that `run` would take.
local native = ...

local folder = native.path:match("^.*/") or ""
package.path = (folder == "" and "./" or folder) .. "?.lua;" .. package.path

---A scenario's paths lead from its own folder.
---@param path string
---@return string
function native.beside(path)
    return path:sub(1, 1) == "/" and path or folder .. path
end

---@param of table<string, any>
---@return string
function native.keys(of)
    local keys = {}
    for key in pairs(of) do
        table.insert(keys, key)
    end
    table.sort(keys)
    return table.concat(keys, " ")
end

---A table gives the option once for each of its values, and by player where the option takes one.
---@param arguments string[]
---@param name string
---@param value any
local function add_option(arguments, name, value)
    local form = native.options[name]
        or native.refuse(("no option '%s'; there are peer pins %s"):format(
            name, native.keys(native.options)))
    local values = type(value) == "table" and value or { value }
    local is_by_player = form:find("^PLAYER:") or form:find("^%[PLAYER:") and values == value
    for index = 1, math.max(#values, 4) do
        local text = values[index] and tostring(math.tointeger(values[index]) or values[index])
        if text and form == "" then
            table.insert(arguments, "--" .. name)
        elseif text then
            text = (form:find("FILE") or form:find("FOLDER")) and native.beside(text) or text
            local player = is_by_player and index .. ":" or ""
            table.insert(arguments, "--" .. name .. "=" .. player .. text)
        end
    end
end

---@param options table<string, any> with their names as on the command line
---@return string[]
local function arguments_for(options)
    local arguments = table.move(native.overrides, 1, #native.overrides, 1, {})
    for _, override in ipairs(native.overrides) do
        local name = override:match("^%-%-([^=]*)")
        if name ~= "press" and name ~= "fault" then
            options[name] = nil
        end
    end
    for name in native.keys(options):gmatch("%S+") do
        add_option(arguments, name, options[name])
    end
    return arguments
end

---@param ... string|table ROMs, and then perhaps a table of options
---@return Console ...
function start(...)
    local roms, options = { ... }, {}
    for name, value in pairs(type(roms[#roms]) == "table" and table.remove(roms) or {}) do
        options[tostring(name):lower():gsub("_", "-")] = value
    end
    local play, is_bare = options.peer or options.pins, options.pins ~= nil
    if play and type(play) ~= "function" then
        native.refuse("a peer is a function, which gets its port")
    end
    options.peer, options.pins = nil, nil
    local is_demo = roms[1] == "demo"
    local arguments = arguments_for(options)
    table.insert(arguments, 1, "linkcable")
    table.insert(arguments, 2, is_demo and table.remove(roms, 1) or "run")
    table.insert(arguments, "--frames=0")
    table.insert(arguments, "--")
    for index, rom in ipairs(roms) do
        roms[index] = is_demo and tostring(rom) or native.beside(tostring(rom))
        table.insert(arguments, roms[index])
    end

    local game = native.start(arguments, play and native.new_peer(play, is_bare), is_bare)
    native.game, game.consoles = game, {}
    for player = 1, game.players do
        local rom = not is_demo and (roms[player] or roms[1]) or nil
        game.consoles[player] = native.new_console(game, player, rom)
    end
    return table.unpack(game.consoles)
end
