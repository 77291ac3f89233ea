"""The game's data: stored records, catalogue entries, effects, and the scene that holds them during an act."""
