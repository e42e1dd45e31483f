"""The rules, and the record of a game. Gives no advice."""
