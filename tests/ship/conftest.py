import functools

import building
import pytest


@pytest.fixture(scope="session")
def link(cyano_path):
    return functools.partial(building.link, cyano_path)
