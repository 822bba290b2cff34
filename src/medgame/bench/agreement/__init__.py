"""People rate the same games as the judge, and the two are compared. Private."""
