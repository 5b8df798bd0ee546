local results = require('results_log')

-- A game is entered once. Only a failover can give it another ending, which then takes the first one's place.
-- A rated game's mark follows.
function scripts.add()
    local ids = KEYS[4]
    local short_id, result, at = unpack(ARGV)
    local id = redis.call('HGET', ids, short_id)
    if id then
        if results.entry(id).at == at then return 0 end
        results.strike(id)
    end
    id = redis.call('XADD', results.log, '*', constants.FORMAT, result, 'at', at, unpack(ARGV, 4))
    redis.call('HSET', ids, short_id, id)
    return 1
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

-- Rows follow, each as its id, the number of its fields and values, and those.
function scripts.extend_copy()
    local copy, i = KEYS[1], 1
    while i <= #ARGV do
        local id, length = ARGV[i], tonumber(ARGV[i + 1])
        redis.call('XADD', copy, id, unpack(ARGV, i + 2, i + 1 + length))
        i = i + 2 + length
    end
end

-- The copy has every entry up to its last, so if the two are equally long, none has been struck meanwhile.
function scripts.adopt_copy()
    local log, copy = unpack(KEYS)
    local copied_up_to = unpack(ARGV)
    if #redis.call('XRANGE', log, '(' .. copied_up_to, '+', 'COUNT', 1) > 0 then return 'behind' end
    if redis.call('XLEN', log) ~= redis.call('XLEN', copy) then return 'outdated' end
    if redis.call('EXISTS', copy) == 1 then redis.call('RENAME', copy, log) end
    return 'adopted'
end
