"""Races against other evaluators, for `fasteval bench` and the project's own benchmarks."""
