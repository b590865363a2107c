"""The jobs of the crowd app."""
