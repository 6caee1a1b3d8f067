"""The Monte Carlo methods, one in each file, and what some of them prepare."""
