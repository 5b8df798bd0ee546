-- For scripts whose first key is a profile. One that refuses returns a word, for `unless_refused`.
local profile = {key = KEYS[1]}

function profile.has(field) return redis.call('HEXISTS', profile.key, field) == 1 end
function profile.device_of(hash) return hash:sub(1, constants.DEVICE_ID_LENGTH) end

-- Why the holder of this token may not act for the player.
function profile.refusal(hash)
    if not profile.has('token:' .. hash) then return 'unknown_token' end
    if profile.has('banned') then return 'banned' end
end

-- The secrets of one kind, each with its `hash` and `value`.
function profile.secrets(kind)
    local found, fields = {}, redis.call('HGETALL', profile.key)
    for i = 1, #fields, 2 do
        local hash = fields[i]:match('^' .. kind .. ':(.*)')
        if hash then found[#found + 1] = {hash = hash, value = fields[i + 1]} end
    end
    return found
end

-- The fields of the secrets that were voided, whose pointers the caller deletes.
profile.voided = {}

function profile.void(kind, hash)
    redis.call('HDEL', profile.key, kind .. ':' .. hash)
    table.insert(profile.voided, kind .. ':' .. hash)
end

function profile.sign_out(hash)
    local device = profile.device_of(hash)
    profile.void('token', hash)
    redis.call('HDEL', profile.key, 'used:' .. device, 'label:' .. device)
    for _, code in ipairs(profile.secrets('code')) do
        if code.value:match(' (.*)') == device then profile.void('code', code.hash) end
    end
end

return profile
