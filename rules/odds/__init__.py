"""The chances of tests and fights, worked out before anyone rolls."""
