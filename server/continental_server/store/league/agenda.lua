local scripts = {}

-- Only jobs that are due soon are in the first set, so one there that is not was put in before the clock was set back.
function scripts.claim()
    local soon, later, nodes = unpack(KEYS)
    local now, most = tonumber(ARGV[1]), ARGV[2]
    local function find(key, from, to) return redis.call('ZRANGEBYSCORE', key, from, to, 'LIMIT', 0, most) end
    local jobs = find(soon, '-inf', now)
    if #jobs == 0 then jobs = find(soon, now + constants.SOON_MS + constants.LEASE_MS, '+inf') end
    if #jobs == 0 then jobs = find(later, '-inf', now) end
    for _, job in ipairs(jobs) do
        redis.call('ZREM', later, job)
        redis.call('ZADD', soon, now + constants.LEASE_MS, job)
    end
    local silent = redis.call('ZCOUNT', nodes, now - constants.NOTICED_MS, now - constants.SILENT_MS)
    local _, next_at = unpack(redis.call('ZRANGE', soon, 0, 0, 'WITHSCORES'))
    return {jobs, silent, next_at or false}
end

function scripts.release()
    local soon, target = unpack(KEYS)
    local job, lease_end, due = unpack(ARGV)
    if tonumber(redis.call('ZSCORE', soon, job)) ~= tonumber(lease_end) then return end
    redis.call('ZREM', soon, job)
    if due then redis.call('ZADD', target, due, job) end
end

function scripts.beat()
    local nodes = unpack(KEYS)
    local now, node = unpack(ARGV)
    redis.call('ZREMRANGEBYSCORE', nodes, '-inf', now - constants.NOTICED_MS)
    redis.call('ZADD', nodes, now, node)
    redis.call('PEXPIRE', nodes, constants.NOTICED_MS)
end

return scripts
