"""Free dice: their notation, their values, and rolling them."""
