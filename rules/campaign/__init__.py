"""Challenges, Signs and the calendar."""
