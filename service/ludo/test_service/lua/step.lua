#!lua flags=allow-oom
-- Moves the clock on to the first job of any queue, and leases that job. If none falls due on the
-- way, it moves the clock to its goal.
--
-- ARGV  the length of the lease in milliseconds; the key of each queue on each shard
-- Returns the time at the goal, and then any job: the place of its key from 0, and its name.

local goal, now = tonumber(redis.call('HGET', CLOCK, 'goal') or 0), service_time()
local ends_at = now + goal - ahead

local due, place, name = ends_at + 1, nil, nil
for at = 2, #ARGV do
  local first = redis.call('ZRANGE', ARGV[at], 0, 0, 'WITHSCORES')
  if first[1] and tonumber(first[2]) < due then due, place, name = tonumber(first[2]), at, first[1] end
end

local reached = math.max(now, math.min(due, ends_at))
if reached > now then redis.call('HSET', CLOCK, 'ahead', ahead + reached - now) end
if not name then return {ends_at} end
redis.call('ZADD', ARGV[place], reached + ARGV[1], name)
return {ends_at, place - 2, name}
