local profile = require('profiles')

function scripts.create()
    local name, hash, now, label, keep_ms = unpack(ARGV)
    redis.call('HSETNX', profile.key, 'name', name)
    redis.call('HSETNX', profile.key, 'token:' .. hash, now)
    if label ~= '' then redis.call('HSET', profile.key, 'label:' .. profile.device_of(hash), label) end
    if keep_ms then redis.call('PEXPIRE', profile.key, keep_ms) end
end

-- Gives the name, and whether the player is kept for good. One who is not gets more time.
-- The notes may fail, since a Redis that is full must still let players back in.
function scripts.visit()
    local hash, now, label, keep_ms = unpack(ARGV)
    local refusal = profile.refusal(hash)
    if refusal then return refusal end
    local used, labelled = 'used:' .. profile.device_of(hash), 'label:' .. profile.device_of(hash)
    local name, made_at, used_at, old_label =
        unpack(redis.call('HMGET', profile.key, 'name', 'token:' .. hash, used, labelled))
    if math.abs(now - (used_at or made_at)) >= constants.USE_MS then redis.pcall('HSET', profile.key, used, now) end
    if label ~= '' and label ~= old_label then redis.pcall('HSET', profile.key, labelled, label) end
    return {name, 1 - redis.call('PEXPIRE', profile.key, keep_ms, 'XX')}
end

function scripts.keep()
    redis.call('PERSIST', profile.key)
    return redis.call('EXISTS', profile.key)
end

function scripts.rename()
    local token, name = unpack(ARGV)
    return profile.refusal(token) or redis.call('HSET', profile.key, 'name', name)
end

function scripts.set_name()
    local name = unpack(ARGV)
    if profile.has('name') then redis.call('HSET', profile.key, 'name', name) end
end

function scripts.ban()
    local now = unpack(ARGV)
    if redis.call('EXISTS', profile.key) == 1 then redis.call('HSETNX', profile.key, 'banned', now) end
end

function scripts.sign_out()
    local own_token, device = unpack(ARGV)
    local refusal = profile.refusal(own_token)
    if refusal then return refusal end
    for _, token in ipairs(profile.secrets('token')) do
        if profile.device_of(token.hash) == device then profile.sign_out(token.hash) end
    end
    return profile.voided
end

function scripts.void_all()
    for _, token in ipairs(profile.secrets('token')) do profile.sign_out(token.hash) end
    for _, kind in ipairs({'code', 'key'}) do
        for _, secret in ipairs(profile.secrets(kind)) do profile.void(kind, secret.hash) end
    end
    return profile.voided
end
