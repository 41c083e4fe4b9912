"""Pictures of a game, which anyone who knows its id may have."""
