"""Studies for people without accounts: fluency corrections and blind rating."""
