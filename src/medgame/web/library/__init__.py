"""The teacher's games: making them, their revisions, and their files. Private."""
