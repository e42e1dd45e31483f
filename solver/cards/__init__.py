"""Cards, how they are written, and the melds that they make."""
