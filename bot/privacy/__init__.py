"""Finding one user's data in every campaign, to export or erase it."""
