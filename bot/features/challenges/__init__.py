"""The GM's Challenges, their Signs and Assets, and the random generators."""
