"""Use cases for Checks, contests, free dice and their records."""
