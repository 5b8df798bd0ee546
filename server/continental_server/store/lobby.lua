local lapses, order, rows, owners, counts = unpack(KEYS)
local now = ARGV[1]

local function remove(id)
    for owner in (redis.call('HGET', owners, id) or ''):gmatch('%S+') do
        if redis.call('HGET', counts, owner) == '1' then
            redis.call('HDEL', counts, owner)
        else
            redis.call('HINCRBY', counts, owner, -1)
        end
    end
    for _, key in ipairs({lapses, order}) do redis.call('ZREM', key, id) end
    for _, key in ipairs({rows, owners}) do redis.call('HDEL', key, id) end
end

local function remove_lapsed()
    for _, id in ipairs(redis.call('ZRANGEBYSCORE', lapses, '-inf', now, 'LIMIT', 0, 200)) do remove(id) end
end

-- A row starts with its step's number, so that a node that lags cannot put back an older one.
local function step_of(row) return row:sub(1, 12) end

-- A table's rank is the number of rows that its creator and its address already have, so that everybody's first
-- tables come before anybody's hundredth. The address counts only up to half of the list, which leaves room for
-- a flooder's neighbour. The score holds, from the top: whether the table is full, its rank, and its age.
function scripts.post()
    local id, lapse, row, full, address, creator = unpack(ARGV, 2)
    remove_lapsed()
    if step_of(redis.call('HGET', rows, id) or '') > step_of(row) then return end
    local score = redis.call('ZSCORE', order, id)
    if not score and lapse == '' then return end
    if not score then
        redis.call('HSET', owners, id, address .. ' ' .. creator)
        local rank = math.min(redis.call('HINCRBY', counts, address, 1), math.floor(constants.LISTED / 2))
        score = math.min(rank + redis.call('HINCRBY', counts, creator, 1), 500) * 2 ^ 42 - now
    end
    redis.call('ZADD', order, string.format('%.0f', score % 2 ^ 51 + full * 2 ^ 51), id)
    if lapse ~= '' then redis.call('ZADD', lapses, lapse, id) end
    redis.call('HSET', rows, id, row)
    for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, 2 * constants.LAPSE_SECONDS) end
end

function scripts.remove()
    local id = ARGV[2]
    remove_lapsed()
    remove(id)
end

function scripts.list()
    remove_lapsed()
    local listed = {}
    for _, id in ipairs(redis.call('ZRANGE', order, 0, constants.LISTED - 1)) do
        if tonumber(redis.call('ZSCORE', lapses, id)) > tonumber(now) then
            listed[#listed + 1] = redis.call('HGET', rows, id)
        end
    end
    return listed
end
