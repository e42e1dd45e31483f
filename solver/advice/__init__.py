"""Ranks and grades moves, and plays the practice opponents."""
