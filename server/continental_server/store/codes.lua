local profile = require('profiles')

-- With no token it is the operator who asks. Codes that have expired go, and the oldest if there are too many.
function scripts.add_code()
    local token, hash, now, expires_at = unpack(ARGV)
    local refusal = token ~= '' and profile.refusal(token)
    if refusal then return refusal end
    if not profile.has('name') then return 'unknown_token' end
    local codes = profile.secrets('code')
    for _, code in ipairs(codes) do code.expires_at = tonumber(code.value:match('%d+')) end
    table.sort(codes, function(a, b) return a.expires_at > b.expires_at end)
    for place, code in ipairs(codes) do
        if place >= constants.MOST_CODES or code.expires_at <= tonumber(now) then profile.void('code', code.hash) end
    end
    redis.call('HSET', profile.key, 'code:' .. hash, expires_at .. ' ' .. profile.device_of(token))
    return profile.voided
end

function scripts.replace_key()
    local token, hash, now = unpack(ARGV)
    local refusal = profile.refusal(token)
    if refusal then return refusal end
    for _, key in ipairs(profile.secrets('key')) do profile.void('key', key.hash) end
    redis.call('HSET', profile.key, 'key:' .. hash, now)
    return profile.voided
end

-- Whoever has lost every device cannot sign one out, so the one that was used longest ago makes room.
function scripts.redeem()
    local hash, token, now = unpack(ARGV)
    local code = redis.call('HGET', profile.key, 'code:' .. hash)
    local is_live = code and tonumber(code:match('%d+')) > tonumber(now)
    if not (is_live or profile.has('key:' .. hash) or profile.has('token:' .. token)) then return 'unknown_code' end
    if profile.has('banned') then return 'banned' end
    if profile.has('token:' .. token) then return profile.voided end
    local tokens = profile.secrets('token')
    for _, old in ipairs(tokens) do
        old.used_at = tonumber(redis.call('HGET', profile.key, 'used:' .. profile.device_of(old.hash)) or old.value)
    end
    table.sort(tokens, function(a, b) return a.used_at > b.used_at end)
    redis.call('HSET', profile.key, 'token:' .. token, now)
    redis.call('HDEL', profile.key, 'code:' .. hash)
    for place = constants.MOST_DEVICES, #tokens do profile.sign_out(tokens[place].hash) end
    return profile.voided
end
