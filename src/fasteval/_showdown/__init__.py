"""Showdowns and all-in EV. The pot rules themselves are in _core/pots/rules.pxd."""
