import pytest

from tests.support.desk import Curator, desk_over, season


@pytest.fixture
def week():
    """Six stories have come in, and no run is made."""
    return season().turn()


@pytest.fixture
def curator(week, tmp_path):
    return Curator(desk_over(week, tmp_path)).sign_in()
