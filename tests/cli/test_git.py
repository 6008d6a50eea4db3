"""Real repositories, set up by `cyano setup-git`."""
import os
import shutil
import subprocess

import pytest

from documents import STRING, call, declared, event, events, paste, pasted_call, pasted_event, pin, save

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

LINES = b"*.bp.json diff=cyano merge=cyano\n*.t3d diff=cyano merge=cyano\n"


class Repository:
    def __init__(self, folder, program):
        self.folder, self.program = folder, program
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        self.environment.update(HOME=str(folder.parent), GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1",
                                GIT_CEILING_DIRECTORIES=str(folder.parent), LC_ALL="C",
                                **{f"GIT_{who}_{key}": value for who in ("AUTHOR", "COMMITTER")
                                   for key, value in (("NAME", "Test"), ("EMAIL", "test@example.invalid"))})
        self.environment.pop("XDG_CONFIG_HOME", None)
        folder.mkdir()

    def run(self, *words, code=0):
        result = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True,
                                encoding="utf-8", timeout=120)
        assert result.returncode == code and "Sanitizer" not in result.stderr, result.stdout + result.stderr
        return result.stdout + result.stderr

    def git(self, *words, code=0):
        return self.run("git", *words, code=code)

    def cyano(self, *words, code=0):
        return self.run(self.program, *words, code=code)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Change")

    def door(self, first="one", second="two", name="BP_Door", **variables):
        return save(self.folder, "class", name, variables=declared(**variables), graphs=events(
            event("BeginPlay", "first"), call("first", "PrintString", "second", InString=first),
            call("second", "PrintString", InString=second)))

    def pasted(self, first="one", second="two"):
        def say(name, text, then=None):
            return pasted_call(name, "KismetSystemLibrary", "PrintString",
                               pin("then", 'Direction="EGPD_Output",PinType.PinCategory="exec"', to=then),
                               pin("InString", STRING, f'DefaultValue="{text}"'))
        return paste(self.folder, pasted_event("ReceiveBeginPlay", "First.execute"),
                     say("First", first, "Second.execute"), say("Second", second))

    def branch(self, ours, theirs):
        """Leaves `main` checked out, beside `topic`."""
        self.git("checkout", "-qb", "topic")
        theirs()
        self.commit()
        self.git("checkout", "-q", "main")
        ours()
        self.commit()


@pytest.fixture
def repository(tmp_path, cyano_path):
    made = Repository(tmp_path / "a game", cyano_path)
    made.git("init", "-qb", "main")
    made.cyano("setup-git")
    made.door()
    made.commit()
    return made


@pytest.mark.parametrize("before, after", [
    (b"", LINES), (b"*.png binary", b"*.png binary\n" + LINES),
    (b"# caf\xe9\r\n*.png binary\r\n", b"# caf\xe9\r\n*.png binary\r\n" + LINES.replace(b"\n", b"\r\n"))])
def test_setting_up_keeps_what_is_there_and_can_be_repeated(repository, before, after):
    attributes, config = repository.folder / ".gitattributes", repository.folder / ".git" / "config"
    settings = config.read_bytes()
    attributes.write_bytes(before)
    (repository.folder / "inner").mkdir()
    for folder in ("inner", "."):
        repository.cyano("setup-git", folder)
        assert (attributes.read_bytes(), config.read_bytes()) == (after, settings)


def test_a_folder_that_is_no_repository_is_left_alone(tmp_path, cyano_path):
    plain = Repository(tmp_path / "plain", cyano_path)
    assert "not a git repository" in plain.cyano("setup-git", code=2)
    assert list(plain.folder.iterdir()) == []


def test_a_program_on_the_path_goes_by_its_name(repository):
    repository.environment["PATH"] = f"{repository.program.parent}{os.pathsep}{os.environ['PATH']}"
    repository.cyano("setup-git")
    assert repository.git("config", "diff.cyano.command") == "cyano diff --git --\n"


def test_diff(repository):
    save(repository.folder, "enum", "EGone")
    repository.pasted()
    repository.commit()
    repository.door(first="uno")
    repository.git("rm", "-q", "EGone.bp.json")
    repository.git("mv", "pasted.t3d", "renamed.t3d")
    save(repository.folder, "struct", "Item", members=declared(Count="int")).rename(
        repository.folder / "-it's $odd.bp.json")
    (repository.folder / "zbad.bp.json").write_text("{")
    repository.git("add", "-A")
    assert repository.git("diff", "HEAD").splitlines()[:11] == [
        "diff -it's $odd.bp.json -it's $odd.bp.json", "+ blueprint Item: struct", "+ member Count: int",
        "diff BP_Door.bp.json BP_Door.bp.json",
        '~ EventGraph: pin Print String [first].InString: value "one" -> "uno"',
        "diff EGone.bp.json EGone.bp.json", "- blueprint EGone: enum",
        "diff pasted.t3d renamed.t3d", "no change of meaning", "diff zbad.bp.json zbad.bp.json",
        "cannot be compared: `git diff --no-ext-diff --no-textconv` shows its text"]


def test_the_log_shows_pseudo_code_and_outlasts_a_broken_version(repository):
    (repository.folder / "bad.bp.json").write_text("{ oops\n")
    repository.door(first="uno")
    repository.commit()
    log = repository.git("log", "-p")
    assert '"uno"' in log and '"cyanotype"' not in log and "+{ oops" in log


@pytest.mark.parametrize("write", [Repository.door, Repository.pasted])
@pytest.mark.parametrize("command", [("merge", "--no-edit"), ("rebase",)])
def test_independent_edits_merge(repository, write, command):
    path = write(repository, "1", "2")
    repository.commit()
    repository.branch(lambda: write(repository, "uno", "2"), lambda: write(repository, "1", "dos"))
    repository.git(*command, "topic")
    assert repository.cyano("run", path) == "uno\ndos\n" and repository.git("status", "--short") == ""


def test_a_conflict_is_refused_until_it_is_settled(repository):
    repository.branch(lambda: repository.door("uno"), lambda: repository.door("eins", "zwei"))
    told = repository.git("merge", "topic", code=1)
    assert "CONFLICT" in told and "uno" in told and "eins" in told
    assert "not yet merged" in repository.git("diff", "--cached")
    assert "conflict" in repository.cyano("check", "BP_Door.bp.json", code=1)
    repository.cyano("resolve", "BP_Door.bp.json", "--ours")
    repository.commit()
    assert repository.cyano("run", "BP_Door.bp.json") == "uno\nzwei\n"


def test_both_sides_add_a_file(repository):
    repository.branch(lambda: repository.door(name="BP_New", Ours="int"),
                      lambda: repository.door(name="BP_New", Theirs="int"))
    repository.git("merge", "--no-edit", "topic")
    merged = (repository.folder / "BP_New.bp.json").read_text()
    assert "Ours" in merged and "Theirs" in merged and repository.cyano("run", "BP_New.bp.json") == "one\ntwo\n"


def test_a_program_with_an_odd_path(repository, tmp_path):
    (tmp_path / "it's 100%A $x").mkdir()
    repository.program = shutil.copy(repository.program, tmp_path / "it's 100%A $x")
    repository.cyano("setup-git")
    repository.branch(lambda: repository.door(first="uno"), lambda: repository.door(second="dos"))
    assert 'value "uno" -> "one"' in repository.git("diff", "main", "topic")
    repository.git("merge", "--no-edit", "topic")
    assert repository.cyano("run", "BP_Door.bp.json") == "uno\ndos\n"
