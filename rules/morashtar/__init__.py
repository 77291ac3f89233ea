"""The power specs of Morashtar, a second game. Its players roll their own dice."""
