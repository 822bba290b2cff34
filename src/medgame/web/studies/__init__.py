"""Comparing the report with its games. Private."""
