"""Under any --max-memory, a command gives its whole result or says that memory ran out."""
import os
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
SIZES = 400 if os.environ.get("CYANO_FAULTS") else 6


@pytest.mark.parametrize("arguments", [
    ["run", EXAMPLES / "door.t3d"],
    ["run", "--json", EXAMPLES / "character"],
    ["check", EXAMPLES / "quest"],
], ids=["pasted", "json", "check"])
def test_any_limit(cyano, arguments):
    whole = cyano(*arguments)
    assert whole.returncode == 0

    def is_enough(limit):
        result = cyano(*arguments, "--max-memory", limit)
        if result.returncode:
            lines = [line for line in result.stderr.splitlines() if "warning" not in line]
            assert "out of memory" in result.stderr and all("memory" in line for line in lines), limit
        else:
            assert (result.stdout, result.stderr) == (whole.stdout, whole.stderr), limit
        return result.returncode == 0

    low, high = 1, 1 << 20
    assert not is_enough(low) and is_enough(high)
    while high - low > 2048:  # The search ends among the limits that only the last steps pass
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    for step in range(1, SIZES):
        is_enough(high * step // SIZES)
