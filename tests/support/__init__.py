"""What the tests, the screenshots and the benchmarks share."""
