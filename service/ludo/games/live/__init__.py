"""Streams and long polls.

Each listener remembers the last event that it sent, and is woken when its game changes. It holds
no queue of events, so a slow reader costs no memory.
"""
