"""Annotations and their revisions, scores, the dashboard and export."""
