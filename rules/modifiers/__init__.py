"""What applies to a roll or a number, and why. Changes nothing."""
