"""The game's tests, from declaring one to its last amendment. A `Check` says what is tested."""
