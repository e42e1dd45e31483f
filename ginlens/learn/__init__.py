"""The lessons: their text, their exercises, and the terms that the page explains."""
