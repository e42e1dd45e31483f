"""A module a view. Each has `ACTIONS` for its taps, and `context` for its template."""
