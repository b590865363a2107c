"""The jobs of the analysis app."""
