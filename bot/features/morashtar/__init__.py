"""The commands of Morashtar, a second game."""
