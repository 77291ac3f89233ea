"""Pools, the ten-dice rule, rolling, and the notation that people type."""
