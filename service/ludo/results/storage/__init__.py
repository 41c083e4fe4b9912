"""Results are on their player's shard, a ledger on its game's, and a ladder on one of its own."""
