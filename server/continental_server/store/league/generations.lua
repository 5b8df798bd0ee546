-- For scripts whose keys start with the `KEYS` of generations.py.
local results = require('results_log')

local shown, building = unpack(redis.call('HMGET', results.progress, 'shown', 'building'))
local generations = {
    results = results,
    handles = KEYS[4],
    look_alikes = KEYS[5],
    banned = KEYS[6],
    shown = shown or '0',
    building = building or '0',
    ladders = {'people', 'bots'},
}

-- This key is undeclared, and a script that uses one can fail midway while its slot is moving.
-- So those scripts only read, or are safe to repeat.
function generations.part(generation, ladder, name)
    return table.concat({results.progress, generation, ladder, name}, ':')
end

function generations.handle_of(player)
    local stored = redis.call('HGET', generations.handles, player)
    if not stored then return nil end
    local _, name, bot = unpack(cmsgpack.unpack(stored))
    return {name = name, ladder = bot and 'bots' or 'people'}
end

-- A ladder lists those who have a rating on it and a handle for it, and are not banned.
function generations.listed(player, ladder)
    local handle = generations.handle_of(player)
    return handle and handle.ladder == ladder and redis.call('SISMEMBER', generations.banned, player) == 0
end

function generations.merit_of(rating) return rating:match('%S+') end

return generations
