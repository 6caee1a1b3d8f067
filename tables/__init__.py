"""Generators of the lookup tables that are compiled into fasteval. See README.md here."""
