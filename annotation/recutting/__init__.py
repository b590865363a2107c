"""Correcting a sentence's boundaries or its tokens, with all the work on it."""
