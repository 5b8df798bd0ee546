-- For scripts whose keys start with `LOG_KEYS`.
local results = {log = KEYS[1], progress = KEYS[2], voided = KEYS[3]}

-- Names the parts of a row of the log. Only a rated game's has a third field.
function results.entry_of(row)
    local id, fields = unpack(row)
    local _, result, _, at, rated = unpack(fields)
    return {id = id, result = result, at = at, rated = rated ~= nil}
end

function results.entry(id) return results.entry_of(redis.call('XRANGE', results.log, id, id)[1]) end

-- Ratings depend on the order of games, so when a rated result goes, they are folded afresh as a new generation.
function results.refold()
    redis.call('HINCRBY', results.progress, 'building', 1)
    redis.call('HDEL', results.progress, 'cursor')
end

function results.strike(id)
    local entry = results.entry(id)
    redis.call('XDEL', results.log, id)
    redis.call('HINCRBY', results.progress, 'struck', 1)
    if entry.rated then results.refold() end
end

return results
