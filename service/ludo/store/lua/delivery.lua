#!lua flags=allow-oom
-- One step for a webhook's deliveries on one shard. Redis does not roll a script back, so a step
-- only reads and plans. Its writes are made at the end, if the ACL allows every one of them.
--
-- KEYS  the queue of deliveries; the app's cursors; the backlog counts; the app's feed;
--       the webhook's failures since its last success; its held spans
-- ARGV  the step; the cursor; then the step's own arguments
-- Returns whether the step moved its job on, and the earliest time for which it queued any.
--
-- A span is '<after> <last> <failure>': entries of the feed that wait while that failure is listed.

local queue, cursors, backlog, feed, failures, spans = unpack(KEYS)
local cursor = ARGV[2]
local retrying, held = cursor .. ' retrying', cursor .. ' held' -- `held` names a count and a job
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local position = redis.call('HGET', cursors, cursor)
local NEVER = 2 ^ 50 -- where release 1.0.0 left a cursor that had too many retries
local REST_MS, LEASE_MS = 60000, 4000
local steps, writes = {}, {}

local function plan(...) writes[#writes + 1] = {...} end

local function span_at(index)
  return (redis.call('LINDEX', spans, index) or ''):match('(%S+) (%S+) (%S+)')
end

local function is_listed(failure) return redis.call('HEXISTS', failures, failure) == 1 end

-- Not if the job is due soon anyway: a worker may hold its lease, and two would send each event.
local function release_held(delay)
  local due = tonumber(redis.call('ZSCORE', queue, held))
  if not due or due > now + delay + LEASE_MS then plan('ZADD', queue, now + delay, held) end
end

local function forget_failures(delay)
  plan('DEL', failures)
  if span_at(0) then release_held(delay) end
end

-- Entries that were not sent join the last span if they adjoin it, so that a dead receiver has few.
local function hold(from, to, count, failure, is_head_moving)
  local after, last, listed = span_at(-1)
  local is_head = is_head_moving and redis.call('LLEN', spans) == 1
  if last == from and is_listed(listed) and not is_head then
    plan('LSET', spans, -1, after .. ' ' .. to .. ' ' .. listed)
  elseif failure ~= '' then
    plan('RPUSH', spans, from .. ' ' .. to .. ' ' .. failure)
    if not is_listed(failure) then release_held(0) end
  else
    return
  end
  plan('HINCRBY', backlog, held, count)
end

-- `job` is the cursor, or `held` to move through the first span.
function steps.advance(job, from, to, count, lease, outcome, detail, retry, delay)
  if not position then return end
  if job == cursor then
    if position ~= from then return end -- another worker has taken over
    plan('HSET', cursors, cursor, to)
  else
    local after, last, failure = span_at(0)
    if after ~= from then return end
    if to == last then
      plan('LPOP', spans)
    else
      plan('LSET', spans, 0, to .. ' ' .. last .. ' ' .. failure)
    end
  end
  plan('HINCRBY', backlog, job, 0 - count)
  plan('ZADD', queue, now + lease, job)
  if outcome == 'delivered' then
    forget_failures(0)
  elseif outcome == 'failed' then
    plan('ZADD', queue, now + delay, retry)
    plan('HINCRBY', backlog, retrying, 1)
    plan('HSET', failures, to, detail, 'at', now)
  else
    hold(from, to, count, detail, job == held)
    if outcome == 'probed' and is_listed(detail) then plan('HSET', failures, 'at', now) end
  end
  return true
end

function steps.rest(job, probe_delay)
  local has_more, keeps_count = false, false
  if position and job == cursor then
    has_more = #redis.call('XRANGE', feed, '(' .. position, '+', 'COUNT', 1) > 0
  elseif position then
    local _, _, failure = span_at(0)
    has_more, keeps_count = failure and not is_listed(failure), failure
  end
  if has_more then
    plan('ZADD', queue, now, job)
    return
  end
  plan('ZREM', queue, job)
  -- Held events are probed in turn, or one that would succeed could expire without an attempt.
  if position and span_at(0) then plan('ZADD', queue, 'NX', now + probe_delay, held) end
  if keeps_count then
    -- Events that grew too old were never counted off.
    local count = tonumber(redis.call('HGET', backlog, job) or 0)
    plan('HSET', backlog, job, math.min(count, redis.call('XLEN', feed)))
  else
    plan('HDEL', backlog, job)
  end
end

function steps.settle(job, outcome, next_job, delay)
  if not redis.call('ZSCORE', queue, job) then return end
  plan('ZREM', queue, job)
  if position and outcome == 'failed' then
    plan('ZADD', queue, now + delay, next_job)
  else
    local is_last = tonumber(redis.call('HGET', backlog, retrying) or 0) <= 1
    if is_last then plan('HDEL', backlog, retrying) else plan('HINCRBY', backlog, retrying, -1) end
    if outcome == 'delivered' then
      forget_failures(0)
    elseif is_last then
      forget_failures(REST_MS) -- no retry is left to find out that the receiver is back
    end
  end
  if tonumber(redis.call('ZSCORE', queue, cursor) or 0) == NEVER then
    plan('ZADD', queue, now, cursor)
  end
end

function steps.put_off(job, delay)
  plan('ZADD', queue, 'XX', now + delay, job)
end

local has_moved = steps[ARGV[1]](unpack(ARGV, 3))
for _, write in ipairs(writes) do
  if not redis.acl_check_cmd(unpack(write)) then
    return redis.error_reply('NOPERM The ACL denies ' .. write[1] .. ' on ' .. write[2])
  end
end
local due = NEVER
for _, write in ipairs(writes) do
  redis.call(unpack(write))
  if write[1] == 'ZADD' then due = math.min(due, write[#write - 1]) end
end
return {has_moved or false, due < NEVER and due}
