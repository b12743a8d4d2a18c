"""Matplotlib drawing, in one style. Nothing here knows about widgets."""
