"""Cards for fights."""
