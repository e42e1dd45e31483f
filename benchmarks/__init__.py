"""Measures accuracy and speed. See docs/benchmarks.md."""
