"""The one way in for every command, button, menu, form and autocomplete."""
