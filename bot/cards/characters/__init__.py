"""Cards for sheets and their changes."""
