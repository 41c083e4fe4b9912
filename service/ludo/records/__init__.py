"""Records: a game's export, and replaying one to verify or import it."""
