#!lua flags=no-writes
-- Reads all that a request needs, at one instant.
--
-- KEYS  a document; a game's events (any key if none are asked for); optionally a receipt
-- ARGV  optionally the first and last index of the events to read
-- Returns the time in seconds and microseconds, the format, the state, the receipt and the events.

local time = redis.call('TIME')
local stored = redis.call('HMGET', KEYS[1], 'format', 'state')
local receipt = KEYS[3] and redis.call('GET', KEYS[3]) or false
local events = ARGV[1] and redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2]) or {}
return {time[1], time[2], stored[1], stored[2], receipt, events}
