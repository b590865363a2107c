"""Stored parses and the jobs that make them."""
