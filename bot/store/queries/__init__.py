"""The queries for each kind of record, all bound to one server."""
