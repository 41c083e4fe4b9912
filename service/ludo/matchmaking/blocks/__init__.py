"""A player's blocks, which keep two people from being matched."""
