"""Random evenings: seeded play of the real bot, checked after every step against a simple model."""

import pytest

pytest.register_assert_rewrite("tests.evenings.model")
