"""What cards are made of, and how they are turned into Discord messages."""
