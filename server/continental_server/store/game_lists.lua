local profile, seats, finished = unpack(KEYS)

local function short(table_id) return table_id:sub(1, constants.SHORT_ID) end

-- A player who has been erased gets no new list.
function scripts.add()
    local at, table_id, list = unpack(ARGV)
    if redis.call('EXISTS', profile) == 0 then return end
    if list == 'seats' then return redis.call('ZADD', seats, at, table_id) end
    redis.call('ZREM', seats, table_id)
    redis.call('ZADD', finished, at, short(table_id))
end

function scripts.remove()
    local table_id = unpack(ARGV)
    redis.call('ZREM', seats, table_id)
    redis.call('ZREM', finished, short(table_id))
end

function scripts.prune()
    local table_id, noted_before = unpack(ARGV)
    local noted = redis.call('ZSCORE', seats, table_id)
    if noted and tonumber(noted) < tonumber(noted_before) then redis.call('ZREM', seats, table_id) end
end

-- Its one key is either list. Games of the cursor's millisecond come too, and the caller drops those that it has shown.
function scripts.page()
    local list, cursor_at = KEYS[1], ARGV[1]
    local most = constants.PAGE + 1 + redis.call('ZCOUNT', list, cursor_at, cursor_at)
    return redis.call('ZREVRANGEBYSCORE', list, cursor_at, '-inf', 'WITHSCORES', 'LIMIT', 0, most)
end
