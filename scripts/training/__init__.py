"""Trains the `hard` bot. Run it with `scripts/train`."""
