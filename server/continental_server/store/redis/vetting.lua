-- Of the commands in ARGV, the names of those that this user may not run. The word KEY stands for the key.
function scripts.forbidden()
    local forbidden = {}
    for _, command in ipairs(ARGV) do
        local words = {}
        for word in command:gmatch('%S+') do words[#words + 1] = word == 'KEY' and KEYS[1] or word end
        local known, allowed = pcall(redis.acl_check_cmd, unpack(words))
        if not (known and allowed) then forbidden[#forbidden + 1] = words[1] end
    end
    return forbidden
end
