"""A copy of the store at one moment, in a file that any Redis or Valkey can be filled from."""
