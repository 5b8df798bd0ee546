local add_match = require('league/add_match')

function scripts.add()
    add_match(1)
end

function scripts.update()
    local matches, live = unpack(KEYS)
    local id, match, seen_at = unpack(ARGV)
    if redis.call('HEXISTS', matches, id) == 0 then return end
    redis.call('HSET', matches, id, match)
    if seen_at then redis.call('ZADD', live, seen_at, id) end
end

function scripts.remove()
    local matches = unpack(KEYS)
    local id = unpack(ARGV)
    redis.call('HDEL', matches, id)
    for _, list in ipairs({unpack(KEYS, 2)}) do redis.call('ZREM', list, id) end
end

function scripts.newest()
    local matches, list = unpack(KEYS)
    local most = unpack(ARGV)
    local ids = redis.call('ZREVRANGE', list, 0, most - 1)
    return #ids > 0 and redis.call('HMGET', matches, unpack(ids)) or {}
end
