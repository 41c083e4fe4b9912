"""Short texts that a seat shows to whoever is listening."""
