"""From a run to its figures, and its report. Private."""
