"""The shapes that growth is measured on are sound programs, and lint says when one is too much for it."""
import subprocess
import sys
from pathlib import Path

import pytest

BENCH = Path(__file__).parents[2] / "bench"
sys.path.insert(0, str(BENCH))
import large_graphs as shapes  # noqa: E402


def test_the_benchmark_measures_both_formats(cyano_path):
    result = subprocess.run([sys.executable, BENCH / "growth.py", cyano_path, "calling_classes", "--size", "20",
                             "--commands", "run"], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-1].count(" / ") == 2


@pytest.mark.parametrize("name, total", [("macros", 101), ("local_variables", 2), ("read_parameters", 2),
                                         ("subclasses", 1), ("libraries", 1), ("large_class", 1)])
def test_names_are_found_in_lists_long_enough_to_be_indexed(cyano, tmp_path, name, total):
    shapes.write(shapes.SHAPES[name](400), tmp_path)
    result = cyano("run", tmp_path, "--class", "BP_Big")
    assert (result.stdout, result.stderr) == (f"{total}\n", "")


@pytest.mark.parametrize("flags", [[], ["-O0"], ["--debug"]])
@pytest.mark.parametrize("name, total", [("break_readers", 80), ("split_readers", 80), ("make_and_break", 39),
                                         ("split_pins", 39), ("converging_disabled", 40), ("converging", 80)])
def test_wide_breaks_and_runs_of_disabled_nodes(cyano, tmp_path, name, total, flags):
    shapes.write(shapes.SHAPES[name](80), tmp_path)
    result = cyano("run", tmp_path, "--class", "BP_Big", *flags)
    assert (result.stdout, result.stderr) == (f"{total}\n", "")


def test_a_consumer_pays_only_for_the_member_that_it_reads(cyano, tmp_path):
    """Copying the whole Break to each would pass the limit on statements."""
    shapes.write(shapes.break_readers(13_000), tmp_path)
    assert cyano("run", tmp_path, "--class", "BP_Big", "-O0").stdout == "13000\n"


def test_a_message_finds_its_interface_among_many(cyano, tmp_path):
    files = shapes.big([shapes.node("me", "Self"), shapes.node("s0", "Message", "F30", wires={"self": "me"})],
                       shapes.function("F30", shapes.add("s0")), interfaces=["I30"])
    shapes.write(files + [{"interface": f"I{i}", "graphs": [{"function": f"F{i}"}]} for i in range(40)], tmp_path)
    assert cyano("run", tmp_path, "--class", "BP_Big").stdout == "1\n"


def test_lint_says_when_it_gives_up(cyano, tmp_path):
    """Each case reads all of one wide random node. A macro that nobody uses is linted, but not compiled."""
    count = 2300
    wide = shapes.node("wide", "Select", wires={"Index": "random"}, values={f"Option {i}": i for i in range(count)})
    nodes = [shapes.node("in", "Entry", next={"In": "switch"}), shapes.node("random", "Call", "RandomInteger"), wide,
             shapes.node("switch", "SwitchInt", next={str(i): f"a{i}" for i in range(count)}),
             *(shapes.node(f"a{i}", "Set", "Total", wires={"Total": "wide"}) for i in range(count))]
    shapes.write(shapes.big(shapes.add("s0"), {"macro": "M", "inputs": [shapes.EXEC_IN], "nodes": nodes}), tmp_path)
    notes = [line for line in cyano("check", tmp_path).stderr.splitlines() if line.endswith("[lint-unfinished]")]
    assert sum("note: M:" in line and "for pure-repeats;" in line for line in notes) == 1
