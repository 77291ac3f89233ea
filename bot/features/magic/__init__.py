"""Preparing and casting spells, and using talents and items."""
