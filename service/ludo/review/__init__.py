"""Splits a game's result into luck and mistakes, by the win chances of the `hard` bot."""
