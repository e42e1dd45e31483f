"""What ginlens says, in a player's words."""
