"""State in, cards out. No decisions."""
