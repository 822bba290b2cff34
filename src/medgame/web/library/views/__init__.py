"""The library's pages. Private."""
