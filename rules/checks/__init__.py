"""Tests, from declaring one to its last amendment."""
