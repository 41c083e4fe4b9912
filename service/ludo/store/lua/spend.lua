#!lua flags=allow-oom
-- A rate limit, as the time at which a caller's allowance will be whole again.
--
-- KEYS  the allowance
-- ARGV  the microseconds that a unit takes to come back; the units in a whole allowance;
--       the units that must be there; the units to take if they are
-- Returns 0, or the microseconds until they will be there.

local each, whole, needed, taken = ARGV[1] + 0, ARGV[2] + 0, ARGV[3] + 0, ARGV[4] + 0
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local owed = math.max((redis.call('GET', KEYS[1]) or 0) - now, 0)
local short = owed + (needed - whole) * each
if needed > 0 and short > 0 then return short end
if taken > 0 then
  owed = owed + taken * each
  redis.call('SET', KEYS[1], string.format('%.0f', now + owed), 'PX', math.ceil(owed / 1000))
end
return 0
