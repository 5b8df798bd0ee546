-- For scripts whose keys end with `keys_of`, from the key `first` on, and whose arguments start with `words_of`.
return function(first)
    local matches, jobs = unpack(KEYS, first)
    local id, match, now = unpack(ARGV, 1, 3)
    if redis.call('HSETNX', matches, id, match) == 0 then return end
    redis.call('ZADD', jobs, now, id)
    for _, players_matches in ipairs({unpack(KEYS, first + 3)}) do redis.call('ZADD', players_matches, now, id) end
end
