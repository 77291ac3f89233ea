"""The built-in manual, and looking up rules."""
