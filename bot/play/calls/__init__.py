"""Use cases for calls and initiative."""
