"""What an operator runs: the bot itself, its upkeep, and the tools around it."""
