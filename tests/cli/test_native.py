"""cyano run --native: its compiler, its cache, and --watch."""
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from documents import save, says
from watching import Watch, save_by_rename

TEXT = "a \"; */ $(touch x) ??/ \\ -o"


class Machine:
    """An empty cache, and a compiler that records its runs. A file `hold` makes it wait, and `fail` fail."""

    def __init__(self, folder):
        self.folder, self.compiler = folder, folder / "compiler"
        self.cache = folder / "odd $HOME 'é' caches" / "cyanotype"
        self.compiler.write_text(f"""#!/bin/sh
cd '{folder}'
echo $$ "$@" >>runs
while [ -e hold ]; do sleep 0.02; done
[ -e fail ] && echo 'first line' && echo 'it is broken' >&2 && exit 1
exec {shutil.which("cc")} "$@" -O0
""")
        self.compiler.chmod(0o755)
        (folder / "runs").touch()
        self.graph = save(folder, "class", "BP_Test", graphs=says(TEXT))

    @property
    def runs(self):
        return (self.folder / "runs").read_text().splitlines()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    made = Machine(tmp_path)
    monkeypatch.setenv("CC", str(made.compiler))
    monkeypatch.setenv("XDG_CACHE_HOME", str(made.cache.parent))
    return made


@pytest.fixture
def play(cyano, machine):
    """Gives the number of times that the compiler has run."""
    def run(*flags, printed=TEXT):
        result = cyano("run", machine.graph, "--native", *flags)
        assert (result.returncode, result.stdout, result.stderr) == (0, printed + "\n", "")
        return len(machine.runs)
    return run


def test_a_second_run_starts_no_compiler(play, machine):
    assert (play(), play()) == (1, 1)
    assert [path.suffix for path in machine.cache.iterdir()] == [".so"]
    assert machine.cache.stat().st_mode & 0o777 == 0o700
    assert "BP_Test" not in machine.runs[0] and "touch" not in machine.runs[0]


def test_each_input_has_its_own_entry(play, machine, monkeypatch):
    assert play() == 1
    monkeypatch.setenv("CC", f" env  {machine.compiler}\t-DOTHER ")
    assert play() == 2 and "-DOTHER" in machine.runs[-1]
    os.utime(machine.compiler, (1, 1))
    assert play() == 3
    machine.compiler.write_text(machine.compiler.read_text() + "\n")
    os.utime(machine.compiler, (1, 1))
    assert play() == 4
    machine.compiler.symlink_to(machine.compiler.rename(machine.folder / "elsewhere"))
    assert play() == 5
    save(machine.folder, "class", "BP_Test", graphs=says(TEXT, on="ReceiveTick"))
    assert play("--seconds", 1, "--fps", 1) == 6


def test_an_edited_string_is_never_stale(play, machine):
    play()
    save(machine.folder, "class", "BP_Test", graphs=says("other"))
    play(printed="other")


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:5000], lambda old: old[:4096] + old[4097:] + b"0",
                                    lambda old: old[:4096] + bytes(999) + old[5095:]],
                         ids=["empty", "cut", "shifted", "zeroed"])
def test_a_damaged_entry_is_built_again(play, machine, damage):
    play()
    [entry] = machine.cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert (play(), play()) == (2, 2)


def test_parallel_runs_share_the_cache(play, machine):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: play(), range(4)))
    assert len(list(machine.cache.iterdir())) == 1


def test_the_oldest_entries_make_room(play, machine):
    machine.cache.mkdir(0o700, parents=True)
    names = ["notes.txt", *(digit * 64 + ".so" for digit in "102")]
    for age, name in enumerate(names):
        with open(machine.cache / name, "wb") as file:
            file.truncate(100 << 20)
        os.utime(machine.cache / name, (age, age))
    play()
    assert [(machine.cache / name).exists() for name in names] == [True, False, True, True]


def test_a_cache_that_others_can_write_is_refused(cyano, machine):
    machine.cache.mkdir(parents=True)
    machine.cache.chmod(0o777)
    result = cyano("run", machine.graph, "--native")
    assert (result.returncode, result.stdout, machine.runs) == (2, "", [])
    assert f"other users can write in {machine.cache}" in result.stderr


def test_the_cache_is_at_home_or_else_temporary(play, machine, monkeypatch):
    home, scratch = machine.folder / "home", machine.folder / "scratch"
    scratch.mkdir()
    for name, value in ("XDG_CACHE_HOME", "relative"), ("HOME", home), ("TMPDIR", scratch):
        monkeypatch.setenv(name, str(value))
    assert play() == 1 and f"{scratch}/cyanotype-" in machine.runs[0]
    assert not list(scratch.iterdir()) and not home.exists()
    home.mkdir()
    assert (play(), play()) == (2, 2)
    assert len(list((home / ".cache/cyanotype").iterdir())) == 1


@pytest.mark.parametrize("compiler, words", [("", "'cc' was not"), ("absent-cc -g", "'absent-cc', which CC names,")])
def test_with_no_compiler_the_message_says_so(cyano, machine, monkeypatch, compiler, words):
    monkeypatch.setenv("CC", compiler)
    monkeypatch.setenv("PATH", str(machine.folder))
    result = cyano("run", machine.graph, "--native")
    assert (result.returncode, result.stdout) == (2, "")
    assert "needs a C compiler" in result.stderr and words in result.stderr


@pytest.mark.parametrize("compiler, words", [(None, "failed: first line it is broken"), ("true", "made no library"),
                                             ("cc -c", "cannot be loaded")])
def test_a_failing_compiler_is_reported(cyano, machine, monkeypatch, compiler, words):
    (machine.folder / "fail").touch()
    monkeypatch.setenv("CC", compiler or str(machine.compiler))
    result = cyano("run", machine.graph, "--native")
    assert (result.returncode, result.stdout) == (1, "")
    assert words in result.stderr
    assert not list(machine.cache.glob("*.c*"))


def is_running(run):
    try:
        os.kill(int(run.split()[0]), 0)
    except ProcessLookupError:
        return False
    return True


def test_a_reload_runs_on_the_vm_until_its_rebuild_is_ready(cyano_path, machine):
    def edit(count):
        """Each version has another number of nodes, so other C."""
        graphs = says(f"version {count}", on="ReceiveTick") + [
            {"function": f"F{n}", "nodes": [{"id": "entry", "node": "Entry"}]} for n in range(count)]
        save_by_rename(machine.graph, save(drafts, "class", "BP_Test", graphs=graphs).read_text())

    def wait_for_compiler(count):
        while len(machine.runs) < count:
            watch.expect("^version")

    drafts, hold, fail = (machine.folder / name for name in ("drafts", "hold", "fail"))
    drafts.mkdir()
    edit(1)
    with Watch(cyano_path, machine.graph, "--native", "--fps", 20, cwd=machine.folder) as watch:
        watch.expect("^version 1$")
        hold.touch()
        for version in 2, 3:
            edit(version)
            watch.expect(f"^version {version}$")
            wait_for_compiler(version)
        assert not is_running(machine.runs[1]) and not watch.count("[native")
        hold.unlink()
        watch.expect(r"note: now running as native code: BP_Test \[native\]")
        watch.expect("^version 3$")
        fail.touch()
        edit(4)
        watch.expect("warning: still running on the VM: BP_Test; .*it is broken")
        watch.expect("^version 4$")
        hold.touch()
        edit(5)
        wait_for_compiler(5)
        assert watch.interrupt() == 0
    assert len(machine.runs) == 5 and not is_running(machine.runs[-1])
    assert [path.suffix for path in machine.cache.iterdir()] == [".so", ".so"]
