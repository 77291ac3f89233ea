"""Characters and their sheets: creation, advancement, gear, tracks, conditions, timed effects and wounds."""
