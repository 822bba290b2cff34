"""Running the server: its database, its processes and its first link. Private."""
