local streams = {}

-- Writes a stream again with some values replaced, and moves every id on by `constants.REVISION_STEP`.
-- From ARGV[first] on come ids, each with its new field and value.
function streams.revise(key, first)
    local replacements = {}
    for i = first, #ARGV, 3 do replacements[ARGV[i]] = {unpack(ARGV, i + 1, i + 2)} end
    local rows = redis.call('XRANGE', key, '-', '+')
    redis.call('DEL', key)
    for _, row in ipairs(rows) do
        local id, fields = unpack(row)
        local stamp, counter = id:match('(%d+)-(%d+)')
        local new_id = string.format('%s-%.0f', stamp, counter + constants.REVISION_STEP)
        redis.call('XADD', key, new_id, unpack(replacements[id] or fields))
    end
end

return streams
