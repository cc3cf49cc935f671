import pytest
from hypothesis import HealthCheck, settings

from tests.classroom import Classroom

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
