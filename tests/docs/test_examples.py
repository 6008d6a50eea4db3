"""Runs the examples in the README and the manual.

A `console` block is a transcript: each `$ ` line is run from a scratch copy of the project's examples, and must
print the lines under it, diagnostics included. A `json` block that is a whole Blueprint is saved there first, as
NAME.bp.json, and must compile.
"""
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


def blueprints(page):
    return [text for text in blocks(page, "json") if '"cyanotype":' in text]


@pytest.mark.parametrize("page", [page for page in PAGES if blueprints(page) or blocks(page, "console")],
                         ids=lambda page: page.name)
def test_examples_do_what_the_page_says(cyano, cyano_path, tmp_path, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").symlink_to(cyano_path.parent)
    saved = []
    for text in blueprints(page):
        document = json.loads(text)
        name = next(document[kind] for kind in ("class", "struct", "enum", "interface", "library")
                    if kind in document)
        saved.append(tmp_path / f"{name}.bp.json")
        saved[-1].write_text(text, encoding="utf-8")
    if saved:
        checked = cyano("check", *saved)
        assert checked.returncode == 0, checked.stderr
    environment = {**os.environ, "PATH": f"{cyano_path.parent}{os.pathsep}{os.environ['PATH']}"}
    for transcript in blocks(page, "console"):
        for command, wanted in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M):
            run = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, encoding="utf-8",
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)
            assert run.stdout == wanted, command


def test_the_code_that_the_architecture_quotes_is_in_the_source():
    guide = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("## Adding to")[1].split("\n## ")[0]
    source = "".join("".join(path.read_text(encoding="utf-8").split()) for path in (ROOT / "src").rglob("*.[ch]"))
    excerpts = re.findall(r"(?:^    .*\n)+", guide, re.M)
    assert excerpts and [text for text in excerpts if "".join(text.split()) not in source] == []
