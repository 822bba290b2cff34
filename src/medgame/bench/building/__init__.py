"""From a table of cases to a balanced benchmark. Private."""
