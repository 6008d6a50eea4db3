"""cyano serve, in a folder that has a script."""
import json
import subprocess
import sys

SCRIPT = """import cyanotype as cy
from sizes import FIRST
print("not for the protocol")

@cy.ustruct()
class Item:
    Count: int = FIRST
"""


def test_a_scripts_declarations_are_read_only_and_follow_its_imports(tmp_path):
    (tmp_path / "items.bp.py").write_text(SCRIPT)
    (tmp_path / "sizes.py").write_text("FIRST = 1")
    with subprocess.Popen([sys.executable, "-m", "cyanotype", "serve", tmp_path], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        def ask(method, **params):
            print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}),
                  file=server.stdin, flush=True)
            return next(reply for reply in map(json.loads, server.stdout) if "id" in reply)

        item = "items.bp.py#Item"
        [file] = ask("project.get")["result"]["files"]
        assert (file["file"], file["kind"], file["readOnly"]) == (item, "struct", True)
        assert "read-only" in ask("declaration.add", file=item, section="variables")["error"]["message"]
        assert "read-only" in ask("file.remove", file=item)["error"]["message"]

        (tmp_path / "sizes.py").write_text("FIRST = (")
        assert [file["kind"] for file in ask("project.get")["result"]["files"]] == ["unreadable"]
        (tmp_path / "sizes.py").write_text("FIRST = 200")
        assert ask("project.get")["result"]["diagnostics"] == []
        assert ask("file.get", file=item)["result"]["variables"][0]["value"] == "200"
    assert server.returncode == 0
