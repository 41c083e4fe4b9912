"""People who are known from one game to the next."""
