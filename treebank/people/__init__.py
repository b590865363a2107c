"""Signing in, passwords, API tokens and the administration of accounts."""
