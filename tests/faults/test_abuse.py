"""Graphs that abuse the runtime stay memory-safe and inside their limits, and every back end agrees on the result.

ABUSE_ALL=1 takes every combination in every mode, and as a built program too. CC may name a sanitizing compiler.
"""
import itertools
import json
import os
import random
import resource
import subprocess
import sys
from pathlib import Path

import abusive_graphs as graphs
import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "ship"))
import building  # noqa: E402

ALL = "ABUSE_ALL" in os.environ
MODES = [["-O0"], [], ["--native"], ["--debug"]]
FLOODS, LIMITS = graphs.floods()


def modes_for(number):
    return MODES if ALL else [MODES[number % len(MODES)]]


@pytest.fixture(scope="module")
def flood_files(tmp_path_factory):
    return FLOODS.save(tmp_path_factory.mktemp("floods"))


@pytest.fixture(scope="module")
def is_sanitized(cyano_path):
    return bool(building.build_settings(cyano_path)["CYANOTYPE_SANITIZE"])


@pytest.fixture
def play_built(cyano_path, tmp_path):
    def play(paths, expectations):
        cases = [building.Case(str(expect["args"]), paths, expect) for expect in expectations]
        cases, sources, _ = building.build(cyano_path, cases, tmp_path)
        runner = building.link(cyano_path, tmp_path / "runner", building.HERE / "runner.c", *sources,
                               building.write_cases(cases, tmp_path / "cases.c"))
        assert building.play(cases, runner)[1] == {}
    return play if ALL else lambda paths, expectations: None


@pytest.mark.parametrize("share", range(20 if ALL else 1))
def test_a_reference_outlives_what_it_pointed_into(cyano, play_built, tmp_path, share):
    combinations = graphs.COMBINATIONS[share::20] if ALL else random.Random(1).sample(graphs.COMBINATIONS, 12)
    files = graphs.references(combinations).save(tmp_path)
    results = [cyano("run", *files, "--call", "Main", "--json", *mode) for mode in MODES]
    assert [result.returncode for result in results] == [0] * len(MODES), results[0].stderr
    assert len({result.stdout for result in results}) == 1
    seen = {name: json.loads(results[0].stdout)["variables"][name] for name in ("SeenText", "SeenInner")}
    assert sum(map(len, seen.values())) > len(combinations)
    play_built(files, [{"args": ["--call", "Main"], "json": {"variables": seen}, "stderr": []}])


def test_objects_end_and_rebind_at_any_moment(cyano, play_built, tmp_path):
    files, expectations = graphs.lives().save(tmp_path), []
    pairs = list(itertools.product(graphs.MOMENTS, graphs.DEEDS))
    for number, (moment, deed) in enumerate(pairs if ALL else pairs[::7]):
        arguments = ["--call", "Stage", "--arg", f"Moment={moment}", "--arg", f"Deed={deed}", "--seconds", "0.2",
                     "--max-depth", "40"]
        results = [cyano("run", *files, *arguments, *mode) for mode in (MODES if ALL else MODES[number % 2::2])]
        endless = (moment, deed) == ("Handler", "Dispatch") or (
            deed == "SpawnAndDestroy" and moment in ("Construction", "BeginPlay", "Handler", "EndPlay", "Destroyed"))
        for result in results:
            assert result.returncode == endless and ("[depth-limit]" in result.stderr) == endless, (moment, deed)
            assert endless or result.stdout == results[0].stdout != "", (moment, deed)
        if not endless:
            expectations.append({"args": arguments, "stdout": results[0].stdout.splitlines(), "stderr": []})
    play_built(files, expectations)


def flood_arguments(name):
    loops = "20000" if LIMITS[name] == "loop-limit" else "10000000"
    return ["--call", name, "--max-memory", "6M", "--max-loops", loops, "--max-depth", "60"]


@pytest.mark.parametrize("name", LIMITS)
def test_a_flood_meets_its_limit(cyano, flood_files, name):
    for mode in modes_for(list(LIMITS).index(name)):
        result = cyano("run", *flood_files, *flood_arguments(name), *mode)
        assert result.returncode == 1 and f"[{LIMITS[name]}]" in result.stderr, result.stderr
        assert LIMITS[name] != "out-of-memory" or f"the limit is {6 << 20} bytes" in result.stderr


@pytest.mark.skipif(not ALL, reason="ABUSE_ALL is not set")
def test_a_built_program_meets_the_same_limits(flood_files, play_built):
    # Its runner would write out the variables that these fill.
    play_built(flood_files, [{"args": flood_arguments(name), "exit": 1, "stderr": [limit]}
                             for name, limit in LIMITS.items() if name not in ("Join", "GiveShared")])


def test_lines_that_json_keeps_count_against_the_limit(cyano, flood_files):
    result = cyano("run", *flood_files, "--call", "Chatter", "--json", "--max-memory", "4M")
    assert result.returncode == 1 and "the limit is 4194304 bytes" in result.stderr
    assert {len(line) for line in json.loads(result.stdout)["printed"]} == {1000}


def test_a_test_keeps_only_the_start_of_a_long_line(cyano, tmp_path):
    blueprint = graphs.Blueprint()
    g = blueprint.add("TestLong")
    for function in "PrintString", "PrintWarning":
        g.call(function, InString=g.pure("LeftPad", SourceString="x", ChCount=100_000))
    g.call("AssertTrue", Condition=False)
    result = cyano("test", *blueprint.save(tmp_path))
    assert result.stdout.count(" ...") >= 2 and len(result.stdout) < 30_000


@pytest.mark.parametrize("name, flags", [("Crumble", []), ("Spawn", []), ("Hold", ["--json"])])
def test_the_process_stays_near_the_limit(cyano_path, is_sanitized, flood_files, name, flags):
    if is_sanitized:
        pytest.skip("the sanitizers keep memory of their own")
    child = subprocess.Popen([cyano_path, "run", *flood_files, "--call", name, "--max-memory", "80M", "--max-loops",
                              "100000000", *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == (name in LIMITS)
    assert usage.ru_maxrss << 10 < 100 << 20


@pytest.mark.parametrize("mode", MODES)
def test_any_depth_limit_fits_a_small_stack(cyano, cyano_path, is_sanitized, flood_files, mode):
    if is_sanitized:
        pytest.skip("the sanitizers' frames are many times larger")
    cyano("run", *flood_files, "--call", "Fine", *mode)  # The C compiler needs more

    def said(name, *flags):
        command = [cyano_path, "run", *flood_files, "--call", name, *flags, *mode]
        result = subprocess.run(command, capture_output=True, encoding="utf-8",
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (512 << 10,) * 2))
        assert result.returncode == 1
        return result.stderr
    assert "over the limit of 250" in said("Echo")
    for name in "Echo", "Ring":
        assert "have filled 384 KB of stack" in said(name, "--max-depth", "100000")
    assert "over the limit of 100000" in said("Recurse", "--max-depth", "100000")
