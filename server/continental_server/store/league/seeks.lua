local add_match = require('league/add_match')

local seeks, lapses, served, turn = unpack(KEYS)

local function id_of(seek) return seek and cmsgpack.unpack(seek)[1] end
local function is_waiting(player, seek_id) return id_of(redis.call('HGET', seeks, player)) == seek_id end

local function remove(player)
    redis.call('ZREM', lapses, player)
    return redis.call('HDEL', seeks, player)
end

-- Players follow, each with their seek.
function scripts.renew()
    local now, held = ARGV[1], {}
    for i = 2, #ARGV, 2 do
        local player, seek = unpack(ARGV, i, i + 1)
        if redis.call('ZSCORE', served, id_of(seek)) then
            held[i / 2] = false
        else
            redis.call('HSETNX', seeks, player, seek)
            redis.call('ZADD', lapses, now + constants.LAPSE_MS, player)
            held[i / 2] = redis.call('HGET', seeks, player)
        end
    end
    return held
end

function scripts.withdraw()
    local player, seek_id = unpack(ARGV)
    if not is_waiting(player, seek_id) then return 0 end
    remove(player)
    return 1
end

function scripts.remove()
    return remove(unpack(ARGV))
end

function scripts.waiting()
    local now, turn_ms = unpack(ARGV)
    if math.abs(now - (redis.call('GET', turn) or 0)) < tonumber(turn_ms) then return {} end
    redis.call('ZREMRANGEBYSCORE', served, '-inf', now - constants.SERVED_MS)
    redis.call('SET', turn, now, 'PX', constants.LAPSE_MS)
    local most = constants.MOST_PAIRED
    local function between(from, to) return redis.call('ZRANGEBYSCORE', lapses, from, to, 'LIMIT', 0, most) end
    local lapsed = between('-inf', now)
    -- A time that lies far ahead was written before the clock was set back.
    if #lapsed == 0 then lapsed = between(now + 2 * constants.LAPSE_MS, '+inf') end
    for _, player in ipairs(lapsed) do remove(player) end
    return #lapsed < most and redis.call('HRANDFIELD', seeks, most, 'WITHVALUES') or {}
end

-- After the match's words come its players, each with the id of their seek.
function scripts.serve()
    local now = ARGV[3]
    for i = 4, #ARGV, 2 do
        if not is_waiting(unpack(ARGV, i, i + 1)) then return 0 end
    end
    for i = 4, #ARGV, 2 do
        local player, seek_id = unpack(ARGV, i, i + 1)
        remove(player)
        redis.call('ZADD', served, now, seek_id)
    end
    redis.call('PEXPIRE', served, constants.SERVED_MS)
    add_match(5)
    return 1
end
