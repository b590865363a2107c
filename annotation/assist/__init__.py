"""What the editor asks of the parser and the lexicon."""
