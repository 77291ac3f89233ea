"""Character, homebrew and campaign files: reading, writing and checking them."""
