"""What only a service for tests has: a seed, a clock that can be moved on, and faults."""
