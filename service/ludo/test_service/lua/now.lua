#!lua flags=no-writes
-- Returns the service's time in milliseconds.

return (service_time())
