"""Counters and conditions in play. Every change to them is kept with its cause."""
