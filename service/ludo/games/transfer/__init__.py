"""Exporting a game as a record, and importing one."""
