"""Games in Redis, with their logs, indexes, timers and join codes."""
