"""What belongs to a campaign as a whole: Challenges, game days and sessions, homebrew, house values and macros."""
