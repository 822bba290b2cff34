"""Running the two tracks. Private."""
