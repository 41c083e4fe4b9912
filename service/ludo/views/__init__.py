"""Games, events, rules and boards as JSON. A field that does not apply is left out, never null."""
