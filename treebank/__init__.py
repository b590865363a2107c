"""Projects, members, documents and sentences."""
