"""Readers and writers, a module for each file format. Usable without Django."""
