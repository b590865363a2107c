"""The pages of participants and of leads."""
