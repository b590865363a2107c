"""The jobs that import and export."""
