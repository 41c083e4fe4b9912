#!lua flags=allow-oom
-- Ties an idempotency key to one body before the request runs, and unties it after a refusal.
-- Copies of a request may run side by side, so the key is free only once all have been refused.
--
-- KEYS  the key's fingerprint; the number of requests that have claimed it and not been refused
-- ARGV  a fingerprint, and how long each of the two keys lasts; or nothing, to release a claim
-- Returns the fingerprint that was there, if any.

local fingerprint, holders = KEYS[1], KEYS[2]
local count = redis.call('GET', holders) -- once this has expired, the claim stands for good

if not ARGV[1] then
  if count == '1' then
    redis.call('DEL', fingerprint, holders)
  elseif count then
    redis.call('SET', holders, count - 1, 'KEEPTTL')
  end
  return
end

local seen = redis.call('GET', fingerprint)
if seen and seen ~= ARGV[1] then return seen end
if count or not seen then redis.call('SET', holders, (count or 0) + 1, 'PX', ARGV[3]) end
redis.call('SET', fingerprint, ARGV[1], 'PX', ARGV[2])
return seen
