local generations = require('league/generations')

local results, part = generations.results, generations.part
local shown, building = generations.shown, generations.building
local log, progress, voided = results.log, results.progress, results.voided

local function is_void(result)
    local table_id = cmsgpack.unpack(result)[1]
    return redis.call('SISMEMBER', voided, table_id) == 1
end

local function has_moved(generation, cursor)
    return building ~= generation or (redis.call('HGET', progress, 'cursor') or '0') ~= cursor
end

-- Ratings by an earlier model are folded afresh, and those by a later one are left to the nodes that know it.
function scripts.unfolded()
    local callers_model = tonumber(ARGV[1])
    local model = tonumber(redis.call('HGET', progress, 'model') or callers_model)
    if model > callers_model then return false end
    if model < callers_model then
        redis.call('HSET', progress, 'model', callers_model)
        results.refold()
    end
    local generation, cursor, swept = unpack(redis.call('HMGET', progress, 'building', 'cursor', 'swept'))
    cursor = cursor or '0'
    local rows, rated, last = redis.call('XRANGE', log, '(' .. cursor, '+', 'COUNT', constants.SCANNED), {}, cursor
    for _, row in ipairs(rows) do
        if #rated == constants.FOLDED then break end
        local entry = results.entry_of(row)
        last = entry.id
        if entry.rated and not is_void(entry.result) then rated[#rated + 1] = entry.result end
    end
    local at_end = #rows < constants.SCANNED and #rated < constants.FOLDED
    return {generation or '0', shown, swept or '0', cursor, last, at_end and 1 or 0, rated}
end

-- Threes follow: a ladder, the name of one of its hashes, and a field.
function scripts.before()
    local generation, cursor = unpack(ARGV, 1, 2)
    if has_moved(generation, cursor) then return false end
    local found = {}
    for i = 3, #ARGV, 3 do
        local ladder, name, field = unpack(ARGV, i, i + 2)
        found[#found + 1] = redis.call('HGET', part(building, ladder, name), field)
    end
    return found
end

-- Changes follow, each as six arguments and five keys.
function scripts.advance()
    local generation, cursor, last, at_end, model = unpack(ARGV, 1, 5)
    if has_moved(generation, cursor) then return false end
    -- If a failover has lost the last entry, the games will be entered again, and must not count now as well.
    if last ~= cursor and #redis.call('XRANGE', log, last, last) == 0 then return false end
    redis.call('HSET', progress, 'cursor', last, 'model', model)
    if at_end == '1' then redis.call('HSET', progress, 'shown', building) end
    for change = 0, (#ARGV - 5) / 6 - 1 do
        local ladder, player, rating, game, version, version_rating = unpack(ARGV, 6 + 6 * change, 11 + 6 * change)
        local values, order, games, versions, played = unpack(KEYS, 7 + 5 * change, 11 + 5 * change)
        redis.call('HSET', values, player, rating)
        local number = redis.call('RPUSH', games, game)
        if generations.listed(player, ladder) then redis.call('ZADD', order, generations.merit_of(rating), player) end
        if version_rating ~= '' then
            redis.call('HSET', versions, version, version_rating)
            redis.call('ZADD', played, number, version)
        end
    end
    return 1
end

function scripts.sweep()
    local old = tonumber(redis.call('HGET', progress, 'swept') or 0)
    if old >= tonumber(shown) then return 0 end
    for _, ladder in ipairs(generations.ladders) do
        local players = redis.call('HRANDFIELD', part(old, ladder, 'values'), 200)
        for _, player in ipairs(players) do
            local games = part(old, ladder, player)
            redis.call('UNLINK', games, games .. ':versions', games .. ':played')
            redis.call('ZREM', part(old, ladder, 'order'), player)
            redis.call('HDEL', part(old, ladder, 'values'), player)
        end
        if #players > 0 then return 1 end
    end
    redis.call('HSET', progress, 'swept', old + 1)
    return 1
end

function scripts.refold()
    results.refold()
end

function scripts.set_void()
    local table_id, add_or_remove = unpack(ARGV)
    if redis.call(add_or_remove, voided, table_id) == 1 then results.refold() end
end

function scripts.page()
    local ladder, first, last = unpack(ARGV)
    local order = part(shown, ladder, 'order')
    local total, players = redis.call('ZCARD', order), redis.call('ZREVRANGE', order, first, last)
    if #players == 0 then return {total, {}, {}} end
    local ratings = redis.call('HMGET', part(shown, ladder, 'values'), unpack(players))
    return {total, redis.call('HMGET', generations.handles, unpack(players)), ratings}
end

-- Players follow.
function scripts.of()
    local ladder = ARGV[1]
    return redis.call('HMGET', part(shown, ladder, 'values'), unpack(ARGV, 2))
end

function scripts.scan()
    local ladder, cursor = unpack(ARGV)
    return redis.call('HSCAN', part(shown, ladder, 'values'), cursor, 'COUNT', 500)
end

function scripts.career()
    local ladder, player, up_to, count = unpack(ARGV)
    local games = part(shown, ladder, player)
    local played, history = redis.call('LLEN', games), {}
    local points, stop = math.min(played, constants.HISTORY_POINTS), math.min(played, tonumber(up_to))
    for i = 0, points - 1 do
        history[i + 1] = redis.call('LINDEX', games, math.floor(i * (played - 1) / math.max(points - 1, 1)))
    end
    local versions = redis.call('ZREVRANGE', games .. ':played', 0, constants.VERSIONS - 1)
    return {
        redis.call('HGET', part(shown, ladder, 'values'), player),
        redis.call('ZREVRANK', part(shown, ladder, 'order'), player),
        stop > 0 and redis.call('LRANGE', games, math.max(stop - count, 0), stop - 1) or {},
        history,
        #versions > 0 and redis.call('HMGET', games .. ':versions', unpack(versions)) or {},
    }
end
