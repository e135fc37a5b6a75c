"""The rules of both games. Pure: no Discord, no database, and dice only as a function passed in."""
