"""The game itself: no Discord, SQL, network, clock or global randomness."""
