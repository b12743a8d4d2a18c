"""Controls wired to the scenes in `helpers.figures`."""
