-- Checks every guard, then makes every write. Redis does not roll a script back, so nothing is
-- written until it is known that no write will be refused. `scripts.py` adds the first line.
--
-- KEYS  every key that is named below, all of one shard
-- ARGV  the number of guards;
--       each guard: the reply expected ('' for nil; a list's items with spaces between), the
--       length of a command, and that command;
--       each write: the length of a command, and that command.
--       A long commit has all of those in one argument, each as its length, a colon and its bytes.
-- Returns 'stale' (a guard failed), or a list: how many cursors were woken, and then any error
-- that did not stop the commit.

local TYPES = {
  HSET = 'hash', HDEL = 'hash', HINCRBY = 'hash', ZADD = 'zset', ZREM = 'zset',
  RPUSH = 'list', LPUSH = 'list', LTRIM = 'list', LSET = 'list', XADD = 'stream',
}
-- A guard fails on a key of another type, which saves asking for it.
local READ_TYPES = {HGET = 'hash', LLEN = 'list', ZRANGE = 'zset'}

local function split(joined)
  local words, from = {}, 1
  while from <= #joined do
    local colon = joined:find(':', from, true)
    local last = colon + joined:sub(from, colon - 1)
    words[#words + 1] = joined:sub(colon + 1, last)
    from = last + 1
  end
  return words
end

local ARGV = #ARGV == 1 and split(ARGV[1]) or ARGV
local at = 2
local function next_command()
  local first, last = at + 1, at + tonumber(ARGV[at])
  at = last + 1
  return {unpack(ARGV, first, last)}
end

-- The one write that is not a Redis command: it queues a job for each field of a hash of cursors.
local woken = 0
local function add_wake(writes, cursors, queue, backlog, events, now)
  for _, cursor in ipairs(redis.call('HKEYS', cursors)) do
    table.insert(writes, {'ZADD', queue, 'NX', now, cursor})
    table.insert(writes, {'HINCRBY', backlog, cursor, events})
    woken = woken + 1
  end
end

local types = {} -- by key, so that each is asked for once
local function refusal(write)
  local command, key = write[1], write[2]
  if command == 'SPUBLISH' then return end -- listeners also look for themselves
  if not redis.acl_check_cmd(unpack(write)) then
    return 'NOPERM this user may not run ' .. command .. ' on a key that it needs'
  end
  if not TYPES[command] then return end
  types[key] = types[key] or redis.pcall('TYPE', key).ok
  local found = types[key]
  if found and found ~= 'none' and found ~= TYPES[command] then return 'WRONGTYPE for ' .. command end
end

for _ = 1, tonumber(ARGV[1]) do
  local expected = ARGV[at]
  at = at + 1
  local read = next_command()
  local reply = redis.call(unpack(read)) or ''
  types[read[2]] = types[read[2]] or READ_TYPES[read[1]]
  if type(reply) == 'table' and type(reply[1]) ~= 'table' then reply = table.concat(reply, ' ') end
  if tostring(reply) ~= expected then return 'stale' end
end

local writes, checked, failure = {}, {}, nil
while at <= #ARGV do
  local write = next_command()
  if write[1] == 'WAKE' then add_wake(writes, unpack(write, 2)) else table.insert(writes, write) end
end
for _, write in ipairs(writes) do
  local name = write[1] .. write[2]
  local reason = not checked[name] and refusal(write)
  if reason then return redis.error_reply(reason) end
  checked[name] = true
end
-- Only a publish or a damaged counter can fail now, and neither may stop the rest.
for _, write in ipairs(writes) do
  local reply = redis.pcall(unpack(write))
  if type(reply) == 'table' and reply.err then failure = write[1] .. ': ' .. reply.err end
end
return {woken, failure}
