"""Ranges: the value, and its notation."""
