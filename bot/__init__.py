"""The Discord bot: thin, over the rules."""
