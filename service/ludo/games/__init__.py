"""Hosted games: who may do what in them, how they are stored, and their routes."""
