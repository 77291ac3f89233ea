"""Fights: who is in them, Battle tests and the order of turns."""
