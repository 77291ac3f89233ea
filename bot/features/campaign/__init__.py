"""A campaign as a whole: its GMs, game sessions, history, undo, copies and users' data."""
