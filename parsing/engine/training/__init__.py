"""Training of span parsers. Needs the `train` extra."""
