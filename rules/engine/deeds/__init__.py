"""Carrying out the deeds of spells, talents, maneuvers and items."""
