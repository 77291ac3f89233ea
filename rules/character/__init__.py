"""Sheets, tracks, conditions and wounds."""
