"""Imports. Files are kept aside and checked, a lead looks at the preview, and then a job stores
what the check made ready."""
