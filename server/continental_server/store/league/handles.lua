local generations = require('league/generations')

local handles, look_alikes, banned = generations.handles, generations.look_alikes, generations.banned

local function relist(player)
    for _, generation in ipairs({generations.shown, generations.building}) do
        for _, ladder in ipairs(generations.ladders) do
            local values = generations.part(generation, ladder, 'values')
            local order = generations.part(generation, ladder, 'order')
            local rating = generations.listed(player, ladder) and redis.call('HGET', values, player)
            if rating then
                redis.call('ZADD', order, generations.merit_of(rating), player)
            else
                redis.call('ZREM', order, player)
            end
        end
    end
end

function scripts.claim()
    local player, handle = unpack(ARGV)
    local spellings = {unpack(ARGV, 3)}
    if redis.call('HEXISTS', handles, player) == 0 then
        for _, spelling in ipairs(spellings) do
            if redis.call('HEXISTS', look_alikes, spelling) == 1 then return false end
        end
        redis.call('HSET', handles, player, handle)
        for _, spelling in ipairs(spellings) do redis.call('HSET', look_alikes, spelling, player) end
    end
    relist(player)
    return redis.call('HGET', handles, player)
end

-- Does nothing if the handle has been freed meanwhile.
function scripts.replace()
    local player, name, handle = unpack(ARGV)
    local held = generations.handle_of(player)
    if held and held.name == name then redis.call('HSET', handles, player, handle) end
end

function scripts.find()
    local spelling = unpack(ARGV)
    local player = redis.call('HGET', look_alikes, spelling)
    return player and {player, redis.call('HGET', handles, player), redis.call('SISMEMBER', banned, player)}
end

function scripts.free()
    local player, spellings = ARGV[1], {unpack(ARGV, 2)}
    for _, spelling in ipairs(spellings) do
        if redis.call('HGET', look_alikes, spelling) == player then redis.call('HDEL', look_alikes, spelling) end
    end
    redis.call('HDEL', handles, player)
    relist(player)
end

function scripts.set_banned()
    local player, add_or_remove = unpack(ARGV)
    redis.call(add_or_remove, banned, player)
    relist(player)
end
