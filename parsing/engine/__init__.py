"""Splitting, tokenising and parsing. Usable without Django."""
