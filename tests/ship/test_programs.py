"""A sample of the graph tests, as built programs. SHIP_EVERY=1 plays them all."""
import os
import shutil

import building
import pytest

EVERY = int(os.environ.get("SHIP_EVERY", 8))
WAITING = ("wait/", "timers/", "timelines/", "dispatchers/")


def sample():
    """The first of each folder that can run, and then every so many; more of those that saved games matter to."""
    files = {}
    for case in building.graph_cases():
        if EVERY == 1 or case.expect.get("stdout") or "json" in case.expect:
            files.setdefault(case.paths[0].parent, {}).setdefault(case.paths[0], []).append(case)
    for cases in (list(folder.values()) for folder in files.values()):
        for file in cases[::min(EVERY, 2) if cases[0][0].name.startswith(WAITING) else EVERY]:
            yield from file


@pytest.fixture(scope="module")
def built(cyano_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    cases, sources, _ = building.build(cyano_path, list(sample()), folder)
    assert len(cases) > 30
    return folder, cases, sources


@pytest.fixture(scope="module")
def gcc_objects(built):
    return building.compile_all("gcc", built[2], "-O1")


def play(link, folder, name, cases, objects, *flags, full=False):
    listed = building.write_cases(cases, folder / f"{name}_cases.c")
    runner = link(folder / name, *flags, building.HERE / "runner.c", listed, *objects, full=full)
    results, differences = building.play(cases, runner)
    assert differences == {}
    return results


def test_gcc_and_the_runtime_alone(built, gcc_objects, link):
    play(link, built[0], "gcc", built[1], gcc_objects)


@pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")
def test_clang_and_the_runtime_alone(built, link):
    play(link, built[0], "clang", built[1], building.compile_all("clang", built[2]))


def test_games_cross_between_the_vm_and_a_build_at_every_tick(built, gcc_objects, link):
    # Each world logs a fault once, and counts its own repeats. A restore needs memory for a second set of objects.
    cases = [case for case in built[1]
             if "stderr" not in case.expect and "--max-memory" not in case.expect.get("args", [])]
    results = play(link, built[0], "crossing", cases, gcc_objects, "-DCROSS_SAVES", full=True)
    crossed = [case.name for case, result in zip(cases, results) if result["crossed"]]
    assert all(any(name.startswith(folder) for name in crossed) for folder in WAITING[:3])


def test_recursion_stops_before_the_c_stack_ends(cyano_path, link, tmp_path):
    case = building.Case("deep", (building.ROOT / "tests/graphs/vm/depth.bp.json",), {
        "args": ["--call", "Count", "--arg", "N=5000000", "--max-depth", "5000001", "--max-loops", "9000000"],
        "exit": 1, "stderr": ["KB of stack [depth-limit]"]})
    cases, sources, _ = building.build(cyano_path, [case], tmp_path)
    assert len(play(link, tmp_path, "deep", cases, building.compile_all("gcc", sources))) == 1
