"""The host's controls over a test game."""
