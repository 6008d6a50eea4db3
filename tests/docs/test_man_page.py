"""The man page has the commands and flags that --help has."""
import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/cyano.1").read_text().replace("\\-", "-")
SECTIONS = dict(re.findall(r"^\.S[HS] (.*)\n((?:(?!\.S[HS] ).*\n)*)", PAGE, re.M))


def documented_flags(section):
    return {" ".join(line.replace('"', "").split()) for line in re.findall(r"^\.TP\n\.BI? (.*)", section, re.M)}


def test_every_command_has_its_summary_and_flags(cyano):
    commands = dict(re.findall(r"^  ([-\w]+)  +(.*)", cyano("--help").stdout, re.M))
    assert list(commands) == re.findall(r"^\.SS (.*)", PAGE, re.M)
    for command, summary in commands.items():
        assert SECTIONS[command].startswith(summary + ".\n")
        flags = set(re.findall(r"^  (-.*?)  ", cyano(command, "--help").stdout, re.M))
        own, common = documented_flags(SECTIONS[command]), documented_flags(SECTIONS["OPTIONS"])
        assert own <= flags <= own | common, command
        assert command != "run" or common <= flags
