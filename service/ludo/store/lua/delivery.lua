#!lua flags=allow-oom
-- One step for a webhook's cursor into its app's feed on one shard.
--
-- KEYS  the queue of deliveries; the app's cursors; the backlog counts; the app's feed
-- ARGV  the step; the cursor; the most events that it may be retrying; then the step's own arguments
-- A step that makes the cursor due at once returns the time.

local queue, cursors, backlog, feed = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local cursor, most = ARGV[2], tonumber(ARGV[3])
local retrying = cursor .. ' retrying'
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local position = redis.call('HGET', cursors, cursor)
local NEVER = 2 ^ 50
local steps = {}

local function is_full()
  return tonumber(redis.call('HGET', backlog, retrying) or 0) >= most
end

function steps.advance(from, to, count, retry, delay, lease)
  if position ~= from then return 'lost' end -- the cursor is closed, or another worker has taken over
  redis.call('HSET', cursors, cursor, to)
  redis.call('HINCRBY', backlog, cursor, -tonumber(count))
  redis.call('ZADD', queue, now + lease, cursor)
  if retry ~= '' then
    redis.call('ZADD', queue, now + delay, retry)
    redis.call('HINCRBY', backlog, retrying, 1)
  end
  return is_full() and 'full' or 'open'
end

function steps.rest()
  if position and is_full() then
    redis.call('ZADD', queue, NEVER, cursor) -- it stays queued, so that new events do not wake it
    -- Events that grew too old were never counted off.
    local unread = tonumber(redis.call('HGET', backlog, cursor) or 0)
    redis.call('HSET', backlog, cursor, math.min(unread, redis.call('XLEN', feed)))
  elseif position and #redis.call('XRANGE', feed, '(' .. position, '+', 'COUNT', 1) > 0 then
    redis.call('ZADD', queue, now, cursor)
    return now
  else
    redis.call('ZREM', queue, cursor)
    redis.call('HDEL', backlog, cursor)
  end
end

function steps.settle(job, next_job, delay)
  if redis.call('ZREM', queue, job) == 0 then return end
  if position and next_job ~= '' then
    redis.call('ZADD', queue, now + delay, next_job)
    return
  end
  if redis.call('HINCRBY', backlog, retrying, -1) <= 0 then redis.call('HDEL', backlog, retrying) end
  if tonumber(redis.call('ZSCORE', queue, cursor) or 0) == NEVER then
    redis.call('ZADD', queue, now, cursor)
    return now
  end
end

function steps.put_off(job, delay)
  redis.call('ZADD', queue, 'XX', now + delay, job)
end

return steps[ARGV[1]](unpack(ARGV, 4))
