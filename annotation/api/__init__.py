"""The REST API for annotating, reviewing and adjudicating."""
