"""One package for each area of the game. A module answers commands and taps, and a `_cards` module draws them."""
