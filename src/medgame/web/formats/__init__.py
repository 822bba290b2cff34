"""How dates are shown. Private."""
