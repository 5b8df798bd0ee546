-- The script of a move's path. It defines no function or table, since Redis would make them anew for each move.
-- The reply confirms the caller's last entry, and brings all that came between it and the new one.
-- The channel has the log's name. It is used only when a node other than the caller listens.
local log = KEYS[1]
local last_seen, format, entry, own_subscriptions, prefix, stamp = unpack(ARGV)
local ID = 1 -- of a row of a stream

if constants.ONLY_NEXT then
    local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
    if last and last[ID] ~= last_seen then return 0 end
end

local since = redis.call('XREVRANGE', log, '+', last_seen)
if #since == 0 or since[#since][ID] ~= last_seen then return false end
local previous_id, id = since[1][ID], '*'
if stamp and tonumber(stamp) > tonumber(previous_id:match('%d+')) then id = stamp .. '-0' end
id = redis.call('XADD', log, id, format, entry)
local _, subscribers = unpack(redis.call('PUBSUB', 'SHARDNUMSUB', log))
if subscribers > tonumber(own_subscriptions) then
    redis.call('SPUBLISH', log, table.concat({prefix, previous_id, id, format, entry}, ' '))
end
if #since == 1 then return id end
since[#since] = id
return since
