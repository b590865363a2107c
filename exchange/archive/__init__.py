"""A whole project as one file: gzipped JSON Lines, with a header, each document followed by its
sentences, and an end."""
