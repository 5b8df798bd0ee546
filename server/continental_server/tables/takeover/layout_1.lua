function scripts.persist()
    local log, checkpoints, packed, facts = unpack(KEYS)
    if redis.call('HGET', facts, 'finished') == '1' then return end
    if redis.call('EXISTS', packed) > 0 then return redis.call('PERSIST', packed) end
    redis.call('PERSIST', log)
    redis.call('PERSIST', checkpoints)
end
