"""The jobs of search and fixes."""
