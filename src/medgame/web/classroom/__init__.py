"""Classes, assignments and attempts. Private."""
