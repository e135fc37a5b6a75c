"""Loaded dice."""

import random
from collections import deque


class LoadedDice:
    """Shows the faces that it was loaded with, and after those seeded ones."""

    def __init__(self, *faces):
        self.waiting = deque(faces)
        self.rolled = 0
        self._random = random.Random(7)

    def load(self, *faces):
        self.waiting = deque(faces)

    def __call__(self, sides):
        self.rolled += 1
        face = self.waiting.popleft() if self.waiting else self._random.randint(1, sides)
        assert 1 <= face <= sides
        return face
