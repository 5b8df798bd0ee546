function scripts.holders()
    local _, count = unpack(redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1]))
    return count
end
