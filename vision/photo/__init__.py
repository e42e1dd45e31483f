"""Turns one picture into a reading."""
