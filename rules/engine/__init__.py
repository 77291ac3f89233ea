"""Runs an action to its end: its steps, the deeds and triggers that they set off, and what then expires."""
