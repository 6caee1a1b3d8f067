"""Equity for each of the hero's combos at once."""
