"""The player on a page of the server. Private."""
