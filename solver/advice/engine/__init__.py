"""Judges moves by playing the hand out many times. docs/advice.md says how."""
