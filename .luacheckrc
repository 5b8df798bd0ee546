-- Redis runs Lua 5.1. `load_scripts` replaces `require` and `constants` before it does.
std = "lua51"
read_globals = {"KEYS", "ARGV", "redis", "cmsgpack", "constants"}
