"""Checkwright, a Discord dice bot for The System and LIMITLESS."""
