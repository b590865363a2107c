"""Studies of a finished corpus: parsers, taggers, spelling and learner language."""
