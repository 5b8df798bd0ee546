-- KEYS are the shelves, and a place is a number among them, or 0 for none.
-- Each script removes before it adds, as a full Redis lets a script go on once it has changed something.
local scripts = {}

local RUNNING = 1

-- The tables' ids follow.
function scripts.put()
    local target, at = tonumber(ARGV[1]), ARGV[2]
    local scored = {}
    for i = 3, #ARGV do
        scored[#scored + 1] = at
        scored[#scored + 1] = ARGV[i]
    end
    for place, shelf in ipairs(KEYS) do
        if place ~= target then redis.call('ZREM', shelf, unpack(ARGV, 3)) end
    end
    if target ~= 0 then redis.call('ZADD', KEYS[target], unpack(scored)) end
end

-- Ranges follow, each as a place and two times.
function scripts.claim()
    local lease_end, most = unpack(ARGV)
    local claimed = {}
    for i = 3, #ARGV, 3 do
        local place, from, to = tonumber(ARGV[i]), unpack(ARGV, i + 1, i + 2)
        for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[place], from, to, 'LIMIT', 0, most)) do
            redis.call('ZREM', KEYS[place], id)
            redis.call('ZADD', KEYS[RUNNING], lease_end, id)
            claimed[#claimed + 1] = {id, to == '+inf' and RUNNING or place}
        end
    end
    return claimed
end

function scripts.release()
    local id, lease_end, place, now = unpack(ARGV)
    if tonumber(redis.call('ZSCORE', KEYS[RUNNING], id)) ~= tonumber(lease_end) then return end
    redis.call('ZREM', KEYS[RUNNING], id)
    if place ~= '0' then redis.call('ZADD', KEYS[tonumber(place)], now, id) end
end

function scripts.count()
    local counts = {}
    for place, shelf in ipairs(KEYS) do counts[place] = redis.call('ZCARD', shelf) end
    return counts
end

return scripts
