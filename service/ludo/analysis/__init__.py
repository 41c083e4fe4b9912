"""Advice on a position. Nothing is stored."""
