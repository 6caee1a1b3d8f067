"""Equity: of known hands by counting, and of ranges by sweeping or sampling."""
