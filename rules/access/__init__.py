"""Who may act for a creature, who the GMs are, and who may learn of an act."""
