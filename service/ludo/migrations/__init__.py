"""All that knows an older stored format."""
