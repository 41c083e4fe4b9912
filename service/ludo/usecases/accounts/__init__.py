"""Apps and players."""
