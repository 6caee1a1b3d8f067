"""The exact methods, one in each file."""
