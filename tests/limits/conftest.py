import os

import pytest
from capped import IS_FULL, run_capped

COSTS = pytest.StashKey[list]()


def pytest_configure(config):
    config.addinivalue_line("markers", "costly: runs only in `make limits`")


def pytest_runtest_setup(item):
    if item.get_closest_marker("costly") and not IS_FULL:
        pytest.skip("`make limits` runs it")


def pytest_terminal_summary(terminalreporter, config):
    for line in config.stash.get(COSTS, []) if IS_FULL else []:
        terminalreporter.line(line)


@pytest.fixture
def capped(cyano_path, request):
    """Runs the command, and fails the test if it crashes or meets a cap. `make limits` lists the costly runs."""
    def run(*arguments, **caps):
        result = run_capped(cyano_path, *arguments, **caps)
        if result.seconds > 1:
            words = " ".join(os.path.basename(str(word)) for word in arguments)
            request.config.stash.setdefault(COSTS, []).append(
                f"{result.seconds:6.1f} s {result.peak_mib:5} MiB  {request.node.name}: {words}")
        assert result.code in (0, 1, 2), (arguments, result)
        assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, result.stderr
        return result
    return run
