#!lua flags=allow-oom
-- Shortens the lives of keys by as much as the clock has been advanced since each was last used.
-- Doing so just before each use keeps the cost of an advance apart from the number of keys.
--
-- KEYS  those that are about to be used

for _, key in ipairs(ahead > 0 and KEYS or {}) do
  local missed = ahead - (redis.call('HGET', AGED, key) or 0)
  if missed > 0 then
    local left = redis.call('PTTL', key)
    if left >= 0 then redis.call('PEXPIRE', key, left - missed) end
    redis.call('HSET', AGED, key, ahead)
  end
end
