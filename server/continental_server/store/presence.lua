-- The note lapses unless the game is live, so that a table that has left Redis leaves no key behind.
function scripts.announce()
    local presence, log = unpack(KEYS)
    local node, seats, notification = unpack(ARGV)
    if seats == '0' then redis.call('HDEL', presence, node) else redis.call('HSET', presence, node, seats) end
    if redis.call('PTTL', log) ~= -1 then redis.call('EXPIRE', presence, constants.LINGER_SECONDS) end
    redis.call('SPUBLISH', log, notification)
    return redis.call('HGETALL', presence)
end
