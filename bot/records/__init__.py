"""What the bot remembers. These dataclasses, and the rules' inside them, are stored as JSON by field name.

Adding, renaming or removing a field therefore makes a new format, with a migration.
Times are seconds since 1970 in UTC. Members, channels and servers are Discord's ids.
"""
