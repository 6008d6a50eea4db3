import os
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# Never the user's own cache of native code. All builds share this one.
os.environ["XDG_CACHE_HOME"] = str(ROOT / "build-cache")

# An unoptimised build with sanitizers needs about 100 KB of stack for each native that calls back in.
HARD_LIMIT = resource.getrlimit(resource.RLIMIT_STACK)[1]
resource.setrlimit(resource.RLIMIT_STACK,
                   (64 << 20 if HARD_LIMIT == resource.RLIM_INFINITY else HARD_LIMIT, HARD_LIMIT))


def pytest_collection_modifyitems(items):
    """Sanitized runs are several times as slow, so they take a sample of the longest lists of cases."""
    items[:] = items[::int(os.environ.get("ONE_CASE_IN", 1))]


@pytest.fixture(scope="session")
def cyano_path():
    return Path(os.environ.get("CYANO", ROOT / "build" / "cyano")).resolve()


@pytest.fixture(scope="session")
def cyano(cyano_path):
    """Runs the command, and fails the test if it crashes or a sanitizer speaks."""
    def run(*arguments, stdin="", cwd=None):
        result = subprocess.run([cyano_path, *map(str, arguments)], input=stdin, cwd=cwd, timeout=120,
                                capture_output=True, encoding="utf-8")
        assert result.returncode in (0, 1, 2), result.stderr
        assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, result.stderr
        return result
    return run
