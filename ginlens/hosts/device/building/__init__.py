"""Makes the static site, on a computer."""
