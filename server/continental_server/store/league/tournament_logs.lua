local streams = require('streams')

local log, scored = unpack(KEYS)

-- A game is settled several times. Only a failover can give it another ending, which is then entered as well.
function scripts.score()
    local format, entry, table_id, ended_at = unpack(ARGV)
    if redis.call('EXISTS', log) == 0 or redis.call('HGET', scored, table_id) == ended_at then return end
    redis.call('XADD', log, '*', format, entry)
    redis.call('HSET', scored, table_id, ended_at)
end

function scripts.revise()
    streams.revise(log, 1)
end
