"""The REST API of participants and of leads."""
