"""Fits the weights of the simulated players, in solver/advice/engine/weights.json, by self-play."""
