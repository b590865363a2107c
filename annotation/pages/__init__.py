"""Pages for annotating, reviewing and adjudicating."""
