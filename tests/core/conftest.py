import os

import pytest
from chance import Chance


@pytest.fixture
def chance(request, kernel):
    """Random choices that are the same in every run. HITMASK_SEED picks others."""
    return Chance(request.node.name + os.environ.get("HITMASK_SEED", ""))
