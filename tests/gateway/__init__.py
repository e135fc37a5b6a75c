"""A stand-in for Discord on loopback, for what SimCord can't do: overlap, faults and kills."""

from tests.gateway.server import TOKEN, Gateway

__all__ = ["TOKEN", "Gateway"]
