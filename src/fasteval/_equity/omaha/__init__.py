"""Omaha equity where a player holds a range. It loads late, to keep the import quick."""
