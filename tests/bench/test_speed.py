"""The benchmarks' graphs and their peers give the same checksums."""
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

BENCH = Path(__file__).parents[2] / "bench"


def speed(cyano_path, *flags):
    return subprocess.run([sys.executable, BENCH / "speed.py", cyano_path, "--tiny", "--runs", "1", *flags],
                          capture_output=True, text=True, timeout=300)


def test_every_workload_agrees_with_its_peers(cyano_path, tmp_path):
    result = speed(cyano_path, "--without", "Native", "--chart", tmp_path / "speed.svg")
    assert result.returncode == 0, result.stderr
    labels = set(ElementTree.parse(tmp_path / "speed.svg").getroot().itertext())
    for graph in (BENCH / "workloads").glob("*/BP_Main.bp.json"):
        assert f"| {graph.parent.name} |" in result.stdout
        assert graph.parent.name in labels


def test_native_code_agrees_too(cyano_path):
    result = speed(cyano_path, "--workloads", "inventory")
    assert result.returncode == 0, result.stderr
    assert "| Native |" in result.stdout


def test_a_wrong_checksum_ends_the_benchmark():
    result = speed("echo", "--without", "Native", "--workloads", "fib")
    assert result.returncode == 1
    assert "fib: VM printed" in result.stderr
