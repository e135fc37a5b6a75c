"""The only code that sends, edits or defers: escaping, Discord's limits, and the messages that are owed."""
