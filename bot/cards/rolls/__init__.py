"""Cards for rolls, their lists and their odds."""
