"""What the bot remembers. These dataclasses, and the rules' inside them, are stored as JSON by field name.

Renaming or removing a field therefore takes a migration; adding one with a default does not.
Times are seconds since 1970 in UTC. Members, channels and servers are Discord's ids.
"""
