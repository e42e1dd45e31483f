"""The page. The browser keeps the state; each tap sends it here and gets the next one, drawn."""
