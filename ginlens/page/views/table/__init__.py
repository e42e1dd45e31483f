"""What the views that sit at a card table share: the scene, an attempt at a move, and judging."""
