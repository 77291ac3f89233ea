"""Fights: Battle tests, turns, attacks, maneuvers, enemies and timed effects."""
