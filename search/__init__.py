"""Searching a project’s trees, and fixing what is found."""
