"""Fits the weights of the simulated players, in solver/engine/weights.json, by self-play."""
