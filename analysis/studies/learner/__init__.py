"""Learner-corpus measures, after Kyle (2021)."""
