"""The versions of the stored format, and the steps that bring old data up to date."""
