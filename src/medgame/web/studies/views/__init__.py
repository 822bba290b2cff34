"""The pages of a study. Private."""
