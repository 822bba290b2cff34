"""The pages on which a teacher edits a game. Private."""
