"""The two methods of ranking, without Django."""
