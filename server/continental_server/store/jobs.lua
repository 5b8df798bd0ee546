-- KEYS are a partition's kinds of job, and a place is a number among them, or 0 for none.
-- Each script removes before it adds, as a full Redis lets a script go on once it has changed something.
local CLAIMED = 1

-- The jobs' ids follow.
function scripts.put()
    local target, at = tonumber(ARGV[1]), ARGV[2]
    local scored = {}
    for i = 3, #ARGV do
        scored[#scored + 1] = at
        scored[#scored + 1] = ARGV[i]
    end
    for place, kind in ipairs(KEYS) do
        if place ~= target then redis.call('ZREM', kind, unpack(ARGV, 3)) end
    end
    if target ~= 0 then redis.call('ZADD', KEYS[target], unpack(scored)) end
end

-- Ranges follow, each as a place and two times. A job from the future comes as if its lease had run out.
function scripts.claim()
    local lease_end, most = unpack(ARGV)
    local claimed = {}
    for i = 3, #ARGV, 3 do
        local place, from, to = tonumber(ARGV[i]), unpack(ARGV, i + 1, i + 2)
        for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[place], from, to, 'LIMIT', 0, most)) do
            redis.call('ZREM', KEYS[place], id)
            redis.call('ZADD', KEYS[CLAIMED], lease_end, id)
            claimed[#claimed + 1] = {id, to == '+inf' and CLAIMED or place}
        end
    end
    local _, next_at = unpack(redis.call('ZRANGE', KEYS[CLAIMED], 0, 0, 'WITHSCORES'))
    return {claimed, next_at or 'inf'}
end

function scripts.release()
    local id, lease_end, place, at = unpack(ARGV)
    if tonumber(redis.call('ZSCORE', KEYS[CLAIMED], id)) ~= tonumber(lease_end) then return end
    for _, kind in ipairs(KEYS) do redis.call('ZREM', kind, id) end
    if place ~= '0' then redis.call('ZADD', KEYS[tonumber(place)], at, id) end
end
