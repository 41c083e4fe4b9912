"""The commands that Redis must allow. docs/deploying.md gives the same list as an ACL."""

from ludo.store.redis.server import Command

# INFO and WAIT are not here, since the service can do without them.
COMMANDS = """
    PING TIME EVAL EVALSHA SCAN
    GET SET BITFIELD DEL UNLINK EXISTS TYPE EXPIRE PEXPIRE PEXPIREAT PERSIST PTTL
    HGET HMGET HGETALL HKEYS HEXISTS HSET HSETNX HINCRBY HDEL
    LRANGE LINDEX LLEN LPUSH RPUSH LSET LTRIM
    XADD XLEN XRANGE XREVRANGE
    ZADD ZREM ZRANGE ZSCORE ZCARD ZCOUNT ZLEXCOUNT
    SPUBLISH SSUBSCRIBE SUNSUBSCRIBE
"""
# acl_check_cmd runs nothing, so one name can stand for every argument: key, channel or value.
# It raises for an unknown command and, in some versions, for the wrong number of arguments.
SCRIPT = """#!lua flags=no-writes
local name, missing = KEYS[1], {}
local function is_allowed(command)
  for count = 6, 0, -1 do
    local words = {command, name, name, name, name, name, name}
    local is_valid, verdict = pcall(redis.acl_check_cmd, unpack(words, 1, count + 1))
    if is_valid then return verdict end
  end
end
for _, command in ipairs(ARGV) do
  if not is_allowed(command) then table.insert(missing, command) end
end
return missing"""


def ask_for_missing(key: str) -> Command:
    """Its reply is the commands that the key's server denies or does not have."""
    return ("EVAL", SCRIPT, 1, key, *COMMANDS.split())
