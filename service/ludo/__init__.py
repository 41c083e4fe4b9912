"""Ludo over REST."""

__version__ = "1.1.0"
