local results = require('results_log')

local scripts = {}

-- A game is entered once. Only a failover can give it another ending, which then takes the first one's place.
-- A rated game's mark follows.
function scripts.add()
    local ids = KEYS[4]
    local short_id, result, at = unpack(ARGV)
    local id = redis.call('HGET', ids, short_id)
    if id then
        if results.entry(id).at == at then return end
        results.strike(id)
    end
    id = redis.call('XADD', results.log, '*', constants.FORMAT, result, 'at', at, unpack(ARGV, 4))
    redis.call('HSET', ids, short_id, id)
end

-- After the log, the keys are the hash of ids for each short id in ARGV.
function scripts.find()
    local found = {}
    for i, short_id in ipairs(ARGV) do
        local id = redis.call('HGET', KEYS[i + 1], short_id)
        found[i] = id and results.entry(id).result
    end
    return found
end

function scripts.latest_rated()
    local scanned, most = unpack(ARGV)
    local found = {}
    for _, row in ipairs(redis.call('XREVRANGE', results.log, '+', '-', 'COUNT', scanned)) do
        local entry = results.entry_of(row)
        if entry.rated and #found < tonumber(most) then found[#found + 1] = entry.result end
    end
    return found
end

function scripts.remove()
    local ids = KEYS[4]
    local short_id, table_id = unpack(ARGV)
    local id = redis.call('HGET', ids, short_id)
    if id then results.strike(id) end
    redis.call('HDEL', ids, short_id)
    redis.call('SREM', results.voided, table_id)
end

return scripts
