"""What outlasts a game: each player's results and totals, and the ladders."""
