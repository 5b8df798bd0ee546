local scripts = {}

-- For scripts whose keys end with `match_keys`, from the key `first` on, and whose arguments start with `match_words`.
function scripts.add_match(first)
    local matches, agenda = unpack(KEYS, first)
    local id, match, job, now = unpack(ARGV, 1, 4)
    if redis.call('HSETNX', matches, id, match) == 0 then return end
    redis.call('ZADD', agenda, now, job)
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
    local matches, agenda = unpack(KEYS)
    local id, job = unpack(ARGV)
    redis.call('HDEL', matches, id)
    redis.call('ZREM', agenda, job)
    for _, list in ipairs({unpack(KEYS, 3)}) do redis.call('ZREM', list, id) end
end

function scripts.newest()
    local matches, list = unpack(KEYS)
    local most = unpack(ARGV)
    local ids = redis.call('ZREVRANGE', list, 0, most - 1)
    return #ids > 0 and redis.call('HMGET', matches, unpack(ids)) or {}
end

return scripts
