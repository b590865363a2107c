"""Background jobs, with progress, retry and cancel."""
