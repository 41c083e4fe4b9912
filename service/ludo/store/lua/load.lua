#!lua flags=no-writes
-- Reads all that a request needs, at one instant.
--
-- KEYS  a document; its log, or else the document again; optionally a receipt, and
--       then optionally the hash that would hold it as a short one
-- ARGV  the number of events to pass over; the most to read; the short receipt's field
-- Returns the time in seconds and microseconds, the format, the state, the receipt, the short
-- receipt, the packed log if it has any of the events, the events that follow it, and the
-- length of the whole log.

local time = redis.call('TIME')
local stored = redis.call('HMGET', KEYS[1], 'format', 'state', 'log_length')
local receipt = KEYS[3] and redis.call('GET', KEYS[3]) or false
local short = KEYS[4] and redis.call('HGET', KEYS[4], ARGV[3]) or false
local packed, events = false, {}
if ARGV[2] ~= '0' then
  local first = ARGV[1] - (stored[3] or 0)
  local last = first + ARGV[2] - 1
  if first < 0 then packed = redis.call('HGET', KEYS[1], 'log') end
  if last >= 0 then events = redis.call('LRANGE', KEYS[2], math.max(first, 0), last) end
end
local length = KEYS[2] ~= KEYS[1] and (stored[3] or 0) + redis.call('LLEN', KEYS[2]) or 0
return {time[1], time[2], stored[1], stored[2], receipt, short, packed, events, length}
