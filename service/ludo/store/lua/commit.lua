#!lua flags=allow-oom
-- Checks every guard, then makes every write. Redis does not roll a script back, so nothing is
-- written before the last guard has passed.
--
-- KEYS  every key that is named below, all of one shard
-- ARGV  1 if the commit needs spare memory, else 0; the number of guards;
--       each guard: the reply expected ('' for nil), the length of a command, and that command;
--       each write: the length of a command, and that command
-- Returns 'done', 'stale' (a guard failed) or 'full'.

local function nearly_full()
  local info = redis.pcall('INFO', 'memory')
  if type(info) ~= 'string' then return false end -- some hosted servers forbid INFO
  local limit = tonumber(info:match('\nmaxmemory:(%d+)')) or 0
  return limit > 0 and tonumber(info:match('\nused_memory:(%d+)')) > 0.9 * limit
end

-- The one write that is not a Redis command: it queues the cursor of each of an app's webhooks.
local function wake(cursors, queue, backlog, events, now)
  for _, cursor in ipairs(redis.call('HKEYS', cursors)) do
    redis.call('ZADD', queue, 'NX', now, cursor)
    redis.call('HINCRBY', backlog, cursor, events)
  end
end

local at = 3
local function run_next()
  local first, last = at + 1, at + tonumber(ARGV[at])
  at = last + 1
  if ARGV[first] == 'WAKE' then return wake(unpack(ARGV, first + 1, last)) end
  return redis.call(unpack(ARGV, first, last))
end

if ARGV[1] == '1' and nearly_full() then return 'full' end

for _ = 1, tonumber(ARGV[2]) do
  local expected = ARGV[at]
  at = at + 1
  if tostring(run_next() or '') ~= expected then return 'stale' end
end

while at <= #ARGV do run_next() end
return 'done'
