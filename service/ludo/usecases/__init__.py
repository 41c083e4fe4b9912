"""What callers can do. Each loads what it needs, has `ludo.game` decide, and commits."""
