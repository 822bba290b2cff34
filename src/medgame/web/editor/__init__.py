"""Editing a game, and its history. Private."""
