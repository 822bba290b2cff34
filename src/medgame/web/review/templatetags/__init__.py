"""Filters for the review's templates. Private."""
