"""What a study is written with. Nothing here needs Django."""
