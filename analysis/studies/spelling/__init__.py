"""The spelling study, after Mizumoto and Nagata (2017)."""
