"""Fluency corrections, after Caines, Flint and Buttery (2017)."""
