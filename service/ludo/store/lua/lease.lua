#!lua flags=allow-oom
-- Takes entries that are due by pushing their time back, so that they come due again if whoever
-- took them dies.
--
-- KEYS  a sorted set, scored by when each entry is due
-- ARGV  the most entries to take; the length of the lease in milliseconds
-- Returns the time, the entries taken, and the next score, if any.

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local taken = redis.call('ZRANGE', KEYS[1], 0, now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, name in ipairs(taken) do redis.call('ZADD', KEYS[1], now + ARGV[2], name) end
return {now, taken, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false}
