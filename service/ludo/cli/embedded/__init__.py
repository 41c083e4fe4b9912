"""The Redis server that runs on a data directory when no URL is given."""
