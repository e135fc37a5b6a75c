"""Fights: a turn order in one channel."""
