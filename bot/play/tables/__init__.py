"""Use cases for tables, their parties, and erasing."""
