"""Counts for each sentence, and the dashboards that sum them."""
