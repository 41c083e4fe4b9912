"""What a seat can do: roll, move, resign, leave and resume."""
