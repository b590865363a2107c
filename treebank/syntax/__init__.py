"""Trees, schemes, error marks and scoring. Usable without Django."""
