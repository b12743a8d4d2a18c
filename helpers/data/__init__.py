"""The data sets of the course, and reading a table of your own."""
