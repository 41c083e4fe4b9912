"""A game as plain values: seats, dice, commands, events, and the decision between them.

Times are milliseconds since the epoch. The values here are stored as they stand, so a change to
one is a change to the stored format (see `ludo.store.codec`).
"""
