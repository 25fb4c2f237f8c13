import os

import pytest
from chance import Chance


@pytest.fixture
def chance(request):
    """On one kernel. The movers' hash shows that they give the same answers on the others."""
    return Chance(request.node.name + os.environ.get("HITMASK_SEED", ""))
