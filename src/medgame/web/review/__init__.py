"""Reviewing a game against its report, and signing it off. Private."""
