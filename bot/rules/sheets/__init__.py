"""Entries such as `Strike 3 (Might)` or `HP -5`: one parser, one editor, and the status that they change."""
