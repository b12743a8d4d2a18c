"""The tasks, a module for each lesson or topic. `registry` puts them in order."""
