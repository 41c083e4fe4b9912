"""What comes of finished games: each player's results and totals, and the ladders."""
