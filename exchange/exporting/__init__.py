"""Submitted trees as files. Drafts and untouched parses are never exported."""
