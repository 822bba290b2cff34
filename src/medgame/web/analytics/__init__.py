"""How a class did. Private."""
