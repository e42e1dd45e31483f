"""From a picture to the cards in it."""
