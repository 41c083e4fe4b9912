"""The rules of Ludo, as pure functions of immutable values. Standard library only."""
