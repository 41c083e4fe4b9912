#!lua flags=allow-oom
-- One step in the life of a webhook's lane.
--
-- KEYS  the queue of deliveries; the app's lanes; the backlog counts; the app's feed
-- ARGV  the step; the lane; the most events that it may be retrying; then the step's own arguments
-- A step that makes the lane due at once returns the time.

local queue, lanes, backlog, feed = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local lane, most = ARGV[2], tonumber(ARGV[3])
local retrying = lane .. ' retrying'
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local cursor = redis.call('HGET', lanes, lane)
local NEVER = 2 ^ 50
local steps = {}

local function is_full()
  return tonumber(redis.call('HGET', backlog, retrying) or 0) >= most
end

function steps.advance(from, to, count, retry, delay, lease)
  if cursor ~= from then return 'lost' end -- the lane is closed, or another worker has taken over
  redis.call('HSET', lanes, lane, to)
  redis.call('HINCRBY', backlog, lane, -tonumber(count))
  redis.call('ZADD', queue, now + lease, lane)
  if retry ~= '' then
    redis.call('ZADD', queue, now + delay, retry)
    redis.call('HINCRBY', backlog, retrying, 1)
  end
  return is_full() and 'full' or 'open'
end

function steps.rest()
  if cursor and is_full() then
    redis.call('ZADD', queue, NEVER, lane) -- it stays queued, so that new events do not wake it
    -- Events that grew too old were never counted off.
    local unread = tonumber(redis.call('HGET', backlog, lane) or 0)
    redis.call('HSET', backlog, lane, math.min(unread, redis.call('XLEN', feed)))
  elseif cursor and #redis.call('XRANGE', feed, '(' .. cursor, '+', 'COUNT', 1) > 0 then
    redis.call('ZADD', queue, now, lane)
    return now
  else
    redis.call('ZREM', queue, lane)
    redis.call('HDEL', backlog, lane)
  end
end

function steps.settle(job, next_job, delay)
  if redis.call('ZREM', queue, job) == 0 then return end
  if cursor and next_job ~= '' then
    redis.call('ZADD', queue, now + delay, next_job)
    return
  end
  if redis.call('HINCRBY', backlog, retrying, -1) <= 0 then redis.call('HDEL', backlog, retrying) end
  if tonumber(redis.call('ZSCORE', queue, lane) or 0) == NEVER then
    redis.call('ZADD', queue, now, lane)
    return now
  end
end

function steps.put_off(job, delay)
  redis.call('ZADD', queue, 'XX', now + delay, job)
end

return steps[ARGV[1]](unpack(ARGV, 4))
