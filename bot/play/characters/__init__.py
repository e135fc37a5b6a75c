"""Use cases for characters and NPCs."""
