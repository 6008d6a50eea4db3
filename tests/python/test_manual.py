"""Runs docs/python.md. A `python` or `json` block is saved as a file, and the `pycon` blocks are one session."""
import doctest
import json
import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_do_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = ""
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```$", PAGE.read_text(encoding="utf-8"), re.M | re.S):
        if language == "pycon":
            session += text
        else:
            name = text.split()[1] if language == "python" else f"{json.loads(text)['class']}.bp.json"
            Path(name).write_text(text, encoding="utf-8")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, PAGE.name, None, 0))
    assert result.attempted and not result.failed
