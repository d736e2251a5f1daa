import os
import random

import pytest

from tests.server.conftest import any_world

__all__ = ["any_world"]


@pytest.fixture
def chance(request):
    return random.Random(f"{request.node.name} {os.environ.get('FUZZ_SEED', 0)}")
