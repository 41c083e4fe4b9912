"""Getting people to one table: join codes, invitations, the lobby and rematches."""
