"""Preparing, casting and maintaining spells, and summons."""
