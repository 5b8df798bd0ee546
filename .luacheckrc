-- Redis runs Lua 5.1. `load_scripts` replaces `scripts`, `require` and `constants` before it does.
std = "lua51"
globals = {"scripts"}
read_globals = {"KEYS", "ARGV", "redis", "cmsgpack", "constants"}
