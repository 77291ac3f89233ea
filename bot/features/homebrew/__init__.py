"""A campaign's own talents, spells and items."""
