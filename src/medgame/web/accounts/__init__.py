"""Teachers and students, and how they sign in. Private."""
