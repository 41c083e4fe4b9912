"""Seats each search at a table of its pool."""
