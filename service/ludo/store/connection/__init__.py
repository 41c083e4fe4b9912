"""Reaching one Redis, a Cluster, or the primary that Sentinel names.

Only redis-py's connections are used. Its clients send a timed-out command again, which would run a
commit twice, and cannot keep WAIT on the connection that wrote.
"""
