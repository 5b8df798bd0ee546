function scripts.beat()
    local beats = unpack(KEYS)
    local now, node, shift = unpack(ARGV)
    redis.call('ZREMRANGEBYSCORE', beats, '-inf', now - constants.FORGET_SECONDS * 1000)
    redis.call('ZADD', beats, now, node, now, shift)
    redis.call('EXPIRE', beats, constants.FORGET_SECONDS)
end
