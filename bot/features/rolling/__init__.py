"""Rolling dice, tests that a GM calls for, macros, odds and statistics."""
