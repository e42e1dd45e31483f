"""What carries the page to a browser."""
