"""Ranks sentences as examples of a word, after Volodina, Johansson and Johansson Kokkinakis."""
