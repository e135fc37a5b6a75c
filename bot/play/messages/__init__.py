"""Messages that a change owes to Discord."""
