"""All that knows an older stored format: 1, of release 1.0.0, and 2, of release 1.1.0."""
