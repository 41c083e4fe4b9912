"""The review of a game that is over, and its chart, which anyone who knows its id may have."""
