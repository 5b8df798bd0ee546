local scripts = {}

-- For scripts whose keys end with `keys_of`, from the key `first` on, and whose arguments start with `words_of`.
function scripts.add_match(first)
    local matches, jobs = unpack(KEYS, first)
    local id, match, now = unpack(ARGV, 1, 3)
    if redis.call('HSETNX', matches, id, match) == 0 then return end
    redis.call('ZADD', jobs, now, id)
    for _, players_matches in ipairs({unpack(KEYS, first + 3)}) do redis.call('ZADD', players_matches, now, id) end
end

function scripts.add()
    scripts.add_match(1)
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

return scripts
