"""Everything that touches Redis: keys, encoding, scripts and connections."""
