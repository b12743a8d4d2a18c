"""A thin layer over nbgrader: release assignments, and grade a class's work in a sandbox.

`checks` is all that a student's notebook imports, and it does not need nbgrader.
"""
