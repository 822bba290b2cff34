"""MedGame Bench: data set, runs, judge, agreement and report. Private."""
