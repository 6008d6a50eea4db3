import re
import subprocess
from pathlib import Path

import pytest
from documents import TOOL, paste, pasted_call, pasted_event, save

ROOT = Path(__file__).parent.parent.parent
MANUAL = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


def test_help_and_version(cyano):
    assert re.fullmatch(r"cyano \d+\.\d+\.\d+\n", cyano("--version").stdout)
    result = cyano("--help")
    assert result.returncode == 0 and all(name in result.stdout for name in ("run", "check", "dump"))


@pytest.mark.parametrize("command", ["run", "check", "dump"])
def test_the_manual_has_every_flag(cyano, command):
    result = cyano(command, "--help")
    flags = re.findall(r"^  (-[-\w]+) ", result.stdout, re.M)
    assert result.returncode == 0 and len(flags) > 3
    assert [flag for flag in flags if f"`{flag}" not in MANUAL] == []


@pytest.mark.parametrize("usage", ["diff BEFORE AFTER", "merge BASE OURS THEIRS -o OUT", "resolve FILE",
                                   "setup-git [PATH]", "edit FOLDER", "serve FOLDER"])
def test_a_command_may_have_its_own_usage(cyano, usage):
    text = cyano(usage.split()[0], "--help").stdout
    assert text.startswith(f"Usage: cyano {usage} [FLAG...]\n") and "-O0" not in text and "A PATH is" not in text


@pytest.mark.parametrize("arguments, words", [
    ([], "Usage"),
    (["merge"], "cyano merge BASE OURS THEIRS"),
    (["walk"], "'walk' is not a command"),
    (["run"], "needs a PATH"),
    (["run", TOOL, "--fast"], "'--fast'"),
    (["run", TOOL, "-x"], "'-x'"),
    (["run", TOOL, "--json=1"], "'--json=1'"),
    (["run", TOOL, "-O2"], "-O0"),
    (["run", TOOL, "--seconds"], "--seconds needs a value"),
    (["run", TOOL, "--seconds", "-1"], "--seconds takes"),
    (["run", TOOL, "--seconds", "nan"], "--seconds takes"),
    (["run", TOOL, "--seconds", "1s"], "--seconds takes"),
    (["run", TOOL, "--fps", "0"], "--fps takes"),
    (["run", TOOL, "--seed", "-1"], "--seed takes"),
    (["run", TOOL, "--seed", "9" * 30], "--seed takes"),
    (["run", TOOL, "--max-loops", "0"], "--max-loops takes"),
    (["run", TOOL, "--max-depth", ""], "--max-depth takes"),
    (["run", TOOL, "--max-memory", "4T"], "--max-memory takes"),
    (["run", TOOL, "--max-memory", "99999999999G"], "--max-memory takes"),
    (["run", TOOL, "--set", "Greeting"], "NAME=VALUE"),
    (["run", TOOL, "--set", "Greeting=\udcff"], "UTF-8"),
    (["run", TOOL, "--set", "Greting=x"], "It has: Greeting"),
    (["run", TOOL, "--arg", "A=1"], "--arg needs --call"),
    (["run", TOOL, "--call", "Divid"], "Divide"),
    (["run", TOOL, "--call", "Divide", "--call", "Divide"], "only once"),
    (["run", TOOL, "--call", "Divide", "--arg", "Quotient=1"], "It has: A, B"),
    (["run", TOOL, "--call", "Divide", "--arg", "A=many"], "--arg A, of type int"),
    (["run", TOOL, "--class", "BP_Other"], "BP_Tool"),
    (["check", TOOL, "--stub"], "'--stub'"),
    (["dump", TOOL, "--stage", "tokens"], "statements or bytecode"),
])
def test_bad_usage(cyano, arguments, words):
    result = cyano(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


def test_dump_lists_either_stage(cyano):
    statements, bytecode = (cyano("dump", TOOL, "--stage", stage).stdout for stage in ("statements", "bytecode"))
    assert re.search(r"^say\b.*CallFunction", statements, re.M)
    assert re.search(r"^say\b", bytecode, re.M) and bytecode != statements
    assert cyano("dump", TOOL).stdout == bytecode


def test_a_failed_write_is_an_error(cyano_path):
    with open(TOOL, "rb") as read_only:
        result = subprocess.run([cyano_path, "run", TOOL], stdout=read_only, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2 and "cannot write to standard output" in result.stderr


def test_listings_do_not_command_the_terminal(cyano, tmp_path):
    name = "Do\x1b[2J\x9b"
    pasted = paste(tmp_path, pasted_event("ReceiveBeginPlay", "c.execute"), pasted_call("c", "Game", name))
    assert "external: Game.Do?[2J??\n" in cyano("check", pasted).stdout
    assert "Do?[2J??" in cyano("dump", pasted).stdout
    versions = []
    for side in ("base", "ours", "theirs"):
        (tmp_path / side).mkdir()
        versions.append(save(tmp_path / side, "struct", "S", members=[{"name": name, "type": "name", "default": side}]))
    assert cyano("merge", *versions, "-o", versions[1]).returncode == 1
    assert "Do?[2J??" in cyano("resolve", versions[1]).stdout
