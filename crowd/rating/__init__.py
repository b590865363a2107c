"""Blind rating of ranked examples, after Volodina, Johansson and Johansson Kokkinakis."""
