local profile = require('profiles')

local rule_sets = KEYS[2]

-- Gives 0 if there is no room. An erased player's token is refused, so nothing of theirs can come back.
function scripts.save()
    local token, field, value = unpack(ARGV)
    local refusal = profile.refusal(token)
    if refusal then return refusal end
    local count = #redis.call('HGETALL', rule_sets) / 2
    if count >= constants.MOST and redis.call('HEXISTS', rule_sets, field) == 0 then return 0 end
    redis.call('HSET', rule_sets, field, value)
    return 1
end
