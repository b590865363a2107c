"""A project's guidelines and its scheme, which all members read and its leads edit."""
