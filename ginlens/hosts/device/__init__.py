"""The page as a static site. `building` makes it, and the rest runs in the visitor's browser."""
