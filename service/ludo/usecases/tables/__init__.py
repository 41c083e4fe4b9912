"""Getting people to one table: join codes, matchmaking, rematches, and an app's say over seats."""
