"""Gear, Treasure, buying things and finding people."""
