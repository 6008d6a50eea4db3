"""Frames that are large, and runs that stop with frames standing."""
import json
from pathlib import Path

import pytest
from blueprints import Function, save

GRAPHS = Path(__file__).parent.parent / "graphs" / "vm"


@pytest.mark.parametrize("mode", [[], ["-O0"]], ids=["optimised", "O0"])
def test_a_frame_larger_than_a_chunk_and_than_64_kb(cyano, tmp_path, mode):
    count = 3000
    large = Function("Large", inputs={"N": "Vector"}, outputs={"Sum": "Vector"},
                     locals={f"v{i}": "Vector" for i in range(count)})
    # All are read once before they are set, so all must start at zero, and again after, so none can share.
    large.then("ForLoop", exit="LoopBody", FirstIndex=0, LastIndex=1)
    loop, last = large.nodes[-1], "entry.N"
    for i in range(count):
        total = large.pure("Call", "Add_VectorVector", A=large.pure("Get", f"v{i}"), B=last)
        large.then("Set", f"v{i}", **{f"v{i}": total})
        last = large.pure("Get", f"v{i}")
    large.open_exits = [(loop, "Completed")]
    large.then("Return", Sum=last)
    main = Function("Main", outputs={"First": "Vector", "Second": "Vector"})
    main.then("Return", First=main.then("Call", "Large", N={"X": 1}), Second=main.then("Call", "Large", N={"Z": 2}))
    result = cyano("run", save(tmp_path, {}, main, large), "--call", "Main", "--json", *mode)
    assert json.loads(result.stdout)["outputs"] == {
        "First": {"X": count + 1, "Y": 0, "Z": 0}, "Second": {"X": 0, "Y": 0, "Z": 2 * (count + 1)}}


@pytest.mark.parametrize("limit", range(1_000_000, 1_400_000, 33_333))
def test_memory_can_run_out_at_any_depth(cyano, limit):
    result = cyano("run", GRAPHS / "unwinding.bp.json", "--call", "Main", "--arg", "N=1000000",
                   "--max-depth", 2000000, "--max-memory", limit)
    assert result.returncode == 1 and "memory" in result.stderr
