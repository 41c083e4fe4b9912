-- Comes before each script of a test service, and stands between it and Redis. The script then
-- sees the service's time, and the times that it writes are turned back into Redis's.

local real = redis
local ahead = tonumber(real.call('HGET', CLOCK, 'ahead') or 0)

local function service_time()
  local time = real.call('TIME')
  local microseconds = time[1] * 1000000 + time[2] + ahead * 1000
  return math.floor(microseconds / 1000), microseconds
end

local function shifting(send)
  return function(...)
    local words = {...}
    if words[1] == 'TIME' then
      local _, microseconds = service_time()
      return {math.floor(microseconds / 1000000), microseconds % 1000000}
    elseif words[1] == 'PEXPIREAT' then
      words[3] = words[3] - ahead
    elseif words[1] == 'SET' and words[4] == 'PXAT' then
      words[5] = words[5] - ahead
    elseif words[1] == 'XADD' and words[5] == '*' then
      -- As with Redis's own ids, a machine's clock that steps back must not refuse an entry.
      local last = real.call('XREVRANGE', words[2], '+', '-', 'COUNT', 1)[1]
      local least = last and tonumber(last[1]:match('%d+')) or 0
      words[5] = string.format('%.0f-*', math.max(least, (service_time())))
    end
    return send(unpack(words))
  end
end

local redis = setmetatable({call = shifting(real.call), pcall = shifting(real.pcall)}, {__index = real})
