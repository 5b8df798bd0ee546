local listings, lapses = unpack(KEYS)

local function remove(player)
    redis.call('ZREM', lapses, player)
    return redis.call('HDEL', listings, player)
end

-- Players follow, each with their listing.
function scripts.post()
    local now = ARGV[1]
    for _, player in ipairs(redis.call('ZRANGEBYSCORE', lapses, '-inf', now, 'LIMIT', 0, 200)) do remove(player) end
    for i = 2, #ARGV, 2 do
        local player, listing = unpack(ARGV, i, i + 1)
        redis.call('HSET', listings, player, listing)
        redis.call('ZADD', lapses, now + constants.LAPSE_MS, player)
    end
    for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, constants.LAPSE_MS) end
end

function scripts.remove()
    return remove(unpack(ARGV))
end

function scripts.find()
    local now, player = unpack(ARGV)
    local lapses_at = tonumber(redis.call('ZSCORE', lapses, player) or 0)
    return lapses_at > tonumber(now) and redis.call('HGET', listings, player)
end

function scripts.list()
    local now = unpack(ARGV)
    local players = redis.call('ZRANGEBYSCORE', lapses, now, now + 2 * constants.LAPSE_MS, 'LIMIT', 0, constants.LISTED)
    return #players > 0 and redis.call('HMGET', listings, unpack(players)) or {}
end
