"""Turns a stream of pictures into what is steadily in view."""
