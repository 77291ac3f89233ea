"""Option types, autocomplete and replies that several features use."""
