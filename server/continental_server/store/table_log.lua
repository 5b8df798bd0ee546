local streams = require('streams')

local log, checkpoints, packed, facts, presence = unpack(KEYS)

local function has_entry(id) return #redis.call('XRANGE', log, id, id) > 0 end
local function has_fact(name) return redis.call('HGET', facts, name) == '1' end

local function subscribers()
    local _, count = unpack(redis.call('PUBSUB', 'SHARDNUMSUB', log))
    return count
end

local function newest_id()
    local row = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
    return row and row[1]
end

-- The first entries follow, each as its format and its value.
function scripts.create()
    local origin, unattended = unpack(ARGV, 1, 2)
    if redis.call('EXISTS', log, packed, facts) > 0 then return 0 end
    redis.call('HSET', facts, 'origin', origin, 'unattended', unattended)
    for i = 3, #ARGV, 2 do redis.call('XADD', log, '*', unpack(ARGV, i, i + 1)) end
    return 1
end

function scripts.probe()
    local up_to_seq = unpack(ARGV)
    return {
        redis.call('XLEN', log),
        subscribers(),
        redis.call('ZREVRANGEBYSCORE', checkpoints, up_to_seq, '-inf', 'LIMIT', 0, 1)[1] or false,
        redis.call('HGET', packed, 'checkpoint'),
        unpack(redis.call('HMGET', facts, 'archived', 'finished', 'origin', 'unattended')),
    }
end

-- After a failover a node may hold a state that the log no longer leads to, so this and `pack` look first.
function scripts.checkpoint()
    local last_id, seq, checkpoint = unpack(ARGV)
    if has_entry(last_id) and redis.call('EXISTS', packed) == 0 then
        redis.call('ZADD', checkpoints, seq, checkpoint)
    end
end

function scripts.pack()
    local last_id, packed_log, checkpoint = unpack(ARGV)
    if not has_entry(last_id) or redis.call('EXISTS', packed) > 0 or has_fact('finished') then return 0 end
    redis.call('DEL', checkpoints)
    redis.call('EXPIRE', presence, constants.LINGER_SECONDS)
    redis.call('HSET', packed, 'log', packed_log, 'checkpoint', checkpoint)
    redis.call('EXPIRE', log, constants.GRACE_SECONDS, 'LT')
    return 1
end

function scripts.mark_archived()
    local digest, last_id, copy_ms = unpack(ARGV)
    if redis.sha1hex(redis.call('HGET', packed, 'log') or '') ~= digest then return 0 end
    redis.call('DEL', facts)
    redis.call('HSET', facts, 'archived', last_id, 'finished', 1)
    redis.call('PEXPIRE', packed, copy_ms)
    return 1
end

-- Deleting comes first, as a full Redis lets a script go on once it has changed something.
function scripts.evict()
    local last_id, archived = unpack(ARGV)
    if newest_id() ~= last_id or subscribers() > 0 or has_fact('unattended') then return 0 end
    redis.call('DEL', log, checkpoints, presence)
    if archived == '1' then redis.call('HSET', facts, 'archived', last_id) else redis.call('DEL', facts) end
    return 1
end

-- The entries follow, each as its id, its format and its value.
function scripts.restore()
    local last_id = ARGV[1]
    if redis.call('EXISTS', log, packed) > 0 or redis.call('HGET', facts, 'archived') ~= last_id then return end
    for i = 2, #ARGV, 3 do redis.call('XADD', log, unpack(ARGV, i, i + 2)) end
end

function scripts.outline()
    local archived, outlined, outline = unpack(redis.call('HMGET', facts, 'archived', 'outlined', 'outline'))
    return redis.call('EXISTS', log) == 0 and archived == outlined and outline
end

function scripts.save_outline()
    local last_id, outline = unpack(ARGV)
    if redis.call('HGET', facts, 'archived') ~= last_id then return end
    redis.call('HSET', facts, 'outlined', last_id, 'outline', outline)
end

-- The replacements follow.
function scripts.revise()
    local last_id = ARGV[1]
    if not has_entry(last_id) or redis.call('EXISTS', packed) > 0 or has_fact('finished') then return end
    streams.revise(log, 2)
    redis.call('DEL', checkpoints)
    redis.call('HDEL', facts, 'archived', 'outlined', 'outline')
    redis.call('SPUBLISH', log, 'revised')
end

function scripts.replace_packed()
    local packed_log, checkpoint = unpack(ARGV)
    if redis.call('EXISTS', packed) == 0 or has_fact('finished') then return end
    redis.call('DEL', log)
    redis.call('HDEL', facts, 'archived', 'outlined', 'outline')
    redis.call('HSET', packed, 'log', packed_log, 'checkpoint', checkpoint)
end

function scripts.replace_archived()
    local old_id, new_id = unpack(ARGV)
    local is_back = not has_fact('finished') and redis.call('EXISTS', log, packed) > 0
    if is_back or redis.call('HGET', facts, 'archived') ~= old_id then return end
    redis.call('DEL', log, packed)
    redis.call('HDEL', facts, 'outlined', 'outline')
    redis.call('HSET', facts, 'archived', new_id)
end

-- A game of which Redis still has all stays there until the next archive takes it.
function scripts.forget_archived()
    if redis.call('EXISTS', packed) == 1 or redis.call('PTTL', log) == -1 then
        redis.call('HDEL', facts, 'archived', 'finished')
        redis.call('PERSIST', packed)
        return 1
    end
    redis.call('DEL', log, facts)
    return 0
end

function scripts.delete()
    local existed = redis.call('DEL', unpack(KEYS))
    redis.call('SPUBLISH', log, 'deleted')
    return existed
end
