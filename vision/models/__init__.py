"""The two networks: one finds cards, and one names them."""
