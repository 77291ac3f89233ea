"""The nouns: stored records, catalogue entries, effects and rulings."""
