"""Cards, rules, melds and moves. Knows nothing of pictures or pages."""
