"""Each kind of save, killed or out of room, leaves the old file or the new one, and can be run again.

By default `convert` meets every fault, and the other kinds a few. With EVERY_FAULT=1 all meet all, and the counts are
printed (with -s). SMALL_DISK names an empty folder on a file system of its own, which one test then fills.
"""
import errno
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from file_faults import FULL, KILL, find_points, inject, run, run_with_short_writes

EVERY_FAULT = bool(os.environ.get("EVERY_FAULT"))
NO_ROOM = os.strerror(errno.ENOSPC)


def document(**keys):
    return json.dumps({"cyanotype": 1, **keys})


def user(name, text="Hi", more=()):
    nodes = [{"id": "test", "node": "CustomEvent", "target": "TestIt", "next": {"then": "say"}},
             {"id": "say", "node": "Call", "target": "PrintString", "values": {"InString": text},
              "next": {"then": "set"}},
             {"id": "make", "node": "MakeStruct", "target": "S", "values": {"A": 1}},
             {"id": "set", "node": "Set", "target": "Held", "from": {"value": "make"}, "next": {"then": "check"}},
             {"id": "check", "node": "Call", "target": "AssertTrue", "values": {"Condition": True}}]
    return document(**{"class": name}, graphs=[{"events": "Events", "nodes": nodes}],
                    variables=[{"name": "Held", "type": "S", "default": "(A=2)"}, *more])


def struct(**member):
    return document(struct="S", members=[{"name": "A", "type": "int", **member}])


PROJECT = {"S.bp.json": struct(), "One.bp.json": user("One"), "Two.bp.json": user("Two")}
SIDES = {"sides/base.bp.json": user("One"), "sides/ours.bp.json": user("One", "Ours"), "S.bp.json": struct(),
         "sides/theirs.bp.json": user("One", more=[{"name": "V", "type": "int"}]),
         "sides/rival.bp.json": user("One", "Rival")}
MERGE = "cyano merge sides/base.bp.json sides/ours.bp.json sides/{}.bp.json --with S.bp.json -o sides/{}.bp.json"

# The files at the start, the command, and commands that come before it.
KINDS = {
    "convert": ({**PROJECT, "old/One.t3d": "old"}, "cyano convert One.bp.json S.bp.json -o old/One.t3d"),
    "convert to a new file": (PROJECT, "cyano convert One.bp.json S.bp.json -o One.json"),
    "refresh": ({**PROJECT, "S.bp.json": struct(name="B", formerNames=["A"])}, "cyano refresh ."),
    "build": ({**PROJECT, "game.c": "old"}, "cyano build . -o game.c"),
    "render": ({**PROJECT, "one.svg": "old"}, "cyano render . --class One -o one.svg"),
    "merge over ours, as git does": (SIDES, MERGE.format("theirs", "ours")),
    "resolve": (SIDES, "cyano resolve sides/out.bp.json --theirs --with S.bp.json", MERGE.format("rival", "out")),
    "setup-git": ({".gitattributes": "*.png binary\n"}, "cyano setup-git", "git init -q"),
    "junit": ({**PROJECT, "junit.xml": "old"}, "cyano test . --junit junit.xml"),
    "coverage": ({**PROJECT, "coverage.json": "old"}, "cyano test . --coverage-file coverage.json"),
    "arcade": ({"arcade.host.json": "old"}, "arcade --export arcade.host.json"),
}

RENAME = ("declaration.change", {"file": "S.bp.json", "section": "variables", "id": "A", "name": "B"})
EDITS = {
    "drafts": [RENAME],
    "save one": [RENAME, ("save", {"file": "S.bp.json"})],
    "rename in three files": [RENAME, ("save", {})],
    "create and remove": [("batch", {"calls": [{"method": "file.create", "params": {"name": "E", "kind": "enum"}},
                                               {"method": "file.remove", "params": {"file": "Two.bp.json"}}]}),
                          ("save", {})],
}


class Scene:
    """A folder that can be put back as it was."""

    def __init__(self, cyano_path, parent):
        self.folder, self.start = parent / "project", parent / "start"
        self.programs = {"cyano": cyano_path, "arcade": cyano_path.parent / "examples" / "arcade" / "arcade",
                         "session": cyano_path.parent / "tests" / "editing_session"}

    def command(self, line):
        program, *words = line.split()
        if program == "arcade" and not self.programs[program].exists():
            pytest.skip("the demo is not built")
        return [self.programs.get(program, program), *words]

    def session(self, *calls):
        messages = [{"jsonrpc": "2.0", "id": 1, "method": method, "params": given} for method, given in calls]
        return [self.programs["session"], ".", *map(json.dumps, messages)]

    def fill(self, files, *earlier):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        for line in earlier:
            run(self.command(line), self.folder)
        shutil.copytree(self.folder, self.start, ignore=shutil.ignore_patterns("hooks"))
        return self.files()

    def reset(self):
        shutil.rmtree(self.folder)
        shutil.copytree(self.start, self.folder)

    def files(self):
        """Without temporary ones. A report has the tests' times in it."""
        paths = [path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file()]
        return {str(path): timeless((self.folder / path).read_text()) for path in paths
                if path.parts[0] not in (".git", ".cyanotype") and path not in self.temporaries()}

    def temporaries(self):
        return [path.relative_to(self.folder) for form in (".cyano-*", "*.new") for path in self.folder.rglob(form)]

    def assert_whole(self, old, new):
        now = self.files()
        for name in {*old, *new, *now}:
            assert now.get(name) in (old.get(name), new.get(name)), name


def timeless(text):
    return re.sub(r'time(stamp)?="[^"]*"', "", text)


@pytest.fixture
def scene(cyano_path, tmp_path):
    return Scene(cyano_path, tmp_path)


def faults_at(points, kind, meets_all=EVERY_FAULT):
    faults = [(point, fault) for point in points for fault in (KILL, FULL) if fault == KILL or point.takes_room]
    if meets_all:
        print(f"\n{kind}: {len(points)} points, {len(faults)} faults")
        return faults
    last = {point.call[:5]: point for point in points}
    return [(last["write"], FULL), (last["renam"], KILL)]


def is_flush_of_folder(point, points):
    """It follows the rename, so its failure loses nothing."""
    return any(before.call.startswith("rename") and point in points[i + 1:i + 3] and point.call in ("fsync", "close")
               for i, before in enumerate(points))


def assert_replaces_safely(points):
    calls = " ".join(point.call for point in points if not point.call.startswith("fch"))
    assert re.fullmatch(r"(open\w* (write )+fsync close rename\w* fsync close ?)+", calls), calls


@pytest.mark.parametrize("kind", KINDS)
def test_a_command_leaves_the_old_file_or_the_new(scene, kind):
    files, line, *earlier = KINDS[kind]
    old, command, folder = scene.fill(files, *earlier), scene.command(line), scene.folder
    result, points = find_points(command, folder)
    new = scene.files()
    assert result.returncode == 0 and new != old, result.stderr
    assert_replaces_safely(points)
    changed = [Path(name).name for name in new if new[name] != old.get(name)]

    def check(result, cause):
        scene.assert_whole(old, new)
        if cause:
            assert result.returncode > 0 and cause in result.stderr and any(name in result.stderr for name in changed)
            assert not scene.temporaries()
        if scene.files() != new:
            assert run(command, folder).returncode == 0 and scene.files() == new

    meets_all = EVERY_FAULT or kind == "convert"
    for point, fault in faults_at(points, kind, meets_all):
        scene.reset()
        must_fail = fault == FULL and not is_flush_of_folder(point, points)
        check(inject(command, folder, point, fault), must_fail and NO_ROOM)
    for is_killed in (True, False) if meets_all and kind != "setup-git" else ():  # The limit would reach git too
        scene.reset()
        result = run_with_short_writes(command, folder, 100, is_killed)
        assert (result.returncode == -signal.SIGXFSZ) == is_killed
        check(result, not is_killed and os.strerror(errno.EFBIG))


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("kind", EDITS)
def test_the_editor_keeps_an_edit_whole_or_not_at_all(scene, kind):
    old, folder = scene.fill(PROJECT), scene.folder
    command, finish = scene.session(*EDITS[kind], ("project.get", {})), scene.session(("save", {}), ("project.get", {}))
    result, points = find_points(command, folder)
    assert all("result" in answer for answer in answers(result)), result.stdout
    run(finish, folder)
    new = scene.files()
    assert new != old
    kept_at = next(i for i, point in enumerate(points) if point.call.startswith("rename") and "/drafts" in point.line)

    for point, fault in faults_at(points, kind):
        scene.reset()
        result = inject(command, folder, point, fault)
        scene.assert_whole(old, new)
        is_kept = points.index(point) > kept_at
        if fault == FULL:
            project = answers(result)[-1]["result"]
            has_edits = project.get("removed") or any(each.get("unsaved") for each in project["files"])
            assert has_edits or scene.files() == new
            if not is_flush_of_folder(point, points) and ".cyanotype" not in point.line:
                assert f".bp.json cannot be written: {NO_ROOM}" in answers(result)[-2]["error"]["message"]
            if kind == "drafts" and not is_kept and not is_flush_of_folder(point, points):
                assert NO_ROOM in project["diagnostics"][0]["message"]
        saved, project = answers(run(finish, folder))
        assert "result" in saved and all(each["severity"] != "error" for each in project["result"]["diagnostics"])
        assert scene.files() in ([new] if is_kept else [old, new])


def test_a_save_that_failed_can_be_tried_again(scene):
    old = scene.fill(PROJECT)
    command = scene.session(RENAME, ("save", {}), ("save", {}))
    _, points = find_points(command, scene.folder)
    new = scene.files()
    scene.reset()
    write = next(point for point in points if point.call == "write" and ".cyanotype" not in point.line)
    _, failed, saved = answers(inject(command, scene.folder, write, FULL))
    assert NO_ROOM in failed["error"]["message"] and "result" in saved and scene.files() == new != old


def test_half_a_native_library_is_never_loaded(scene):
    scene.fill(PROJECT)
    command = scene.command("cyano run . --class One --call TestIt --native")
    result, points = find_points(command, scene.folder)
    assert result.stdout == "Hi\n"
    seal = [point for point in points if point.call == "write"][-1]
    for point, fault in faults_at(points, "native cache") if EVERY_FAULT else [(seal, FULL)]:
        scene.reset()
        result = inject(command, scene.folder, point, fault)
        assert fault == KILL or result.stdout == "Hi\n" or (result.returncode and NO_ROOM in result.stderr)
        assert run(command, scene.folder).stdout == "Hi\n"


@pytest.mark.skipif(not os.environ.get("SMALL_DISK"), reason="SMALL_DISK is not set")
@pytest.mark.parametrize("kind", KINDS)
def test_a_disk_that_is_really_full(scene, kind):
    files, line, *earlier = KINDS[kind]
    scene.folder = Path(os.environ["SMALL_DISK"]) / "project"
    ballast = scene.folder.with_name("ballast")
    try:
        old, command = scene.fill(files, *earlier), scene.command(line)
        with pytest.raises(OSError, match=NO_ROOM):
            ballast.write_bytes(bytes(16 << 20))
        result = run(command, scene.folder)
        assert result.returncode > 0 and NO_ROOM in result.stderr
        assert scene.files() == old and not scene.temporaries()
    finally:
        ballast.unlink(missing_ok=True)
        shutil.rmtree(scene.folder)


RENDER = "cyano render . --class One -o "


@pytest.mark.parametrize("line", [RENDER + "-", "cyano check . --sarif", "cyano show .",
                                  "cyano test .", "cyano run . --class One --call TestIt"])
def test_standard_output_that_is_full_or_closed(scene, line):
    scene.fill(PROJECT)
    for redirection, cause in (">/dev/full", NO_ROOM), (">&-", os.strerror(errno.EBADF)):
        result = run(["sh", "-c", f'"$@" {redirection}', "sh", *scene.command(line)], scene.folder)
        assert result.returncode == 2 and f"cannot write to standard output: {cause}" in result.stderr


def test_devices_pipes_and_standard_output_are_written_to(scene):
    scene.fill({**PROJECT, "log": "Earlier\n"})
    folder = scene.folder
    picture = run(scene.command(RENDER + "-"), folder).stdout
    for name in "null", "stdout", "full":
        (folder / f"{name}.svg").symlink_to(f"/dev/{name}")
    assert NO_ROOM in run(scene.command(RENDER + "full.svg"), folder).stderr
    assert run(scene.command(RENDER + "null.svg"), folder).returncode == 0 and (folder / "null.svg").is_char_device()
    assert run(scene.command(RENDER + "stdout.svg"), folder).stdout == picture
    run(["sh", "-c", '"$@" >>log', "sh", *scene.command(RENDER + "stdout.svg")], folder)
    assert (folder / "log").read_text() == "Earlier\n" + picture
    os.mkfifo(folder / "pipe.svg")
    with subprocess.Popen(scene.command(RENDER + "pipe.svg"), cwd=folder) as writer:
        assert (folder / "pipe.svg").read_text() == picture
    assert writer.returncode == 0 and (folder / "pipe.svg").is_fifo()


def test_a_read_only_file_is_not_replaced(scene):
    scene.fill({**PROJECT, "one.svg": "old"})
    command, picture = scene.command(RENDER + "one.svg"), scene.folder / "one.svg"
    picture.chmod(0o444)
    result = run(command, scene.folder)
    assert result.returncode == 2 and "one.svg cannot be written: Permission denied" in result.stderr
    assert picture.read_text() == "old"
    for mode in 0o640, 0o440:  # The second time there is nothing to write
        picture.chmod(mode)
        assert run(command, scene.folder).returncode == 0 and picture.stat().st_mode & 0o777 == mode
