"""Scripts as people save them, and names as they mistype them."""
import cyanotype as cy
import pytest
from cyanotype import scripts
from worlds import document, function

SOURCE = '@ufunction\ndef Greet() -> str:\n    return """é\n```\n\xa0"""\n'
PLAIN = '@ufunction\ndef Greet() -> str:\n    return "é\\n```\\n\\xa0"\n'


@pytest.mark.parametrize("source", [
    SOURCE.encode(),
    SOURCE.replace("\n", "\r\n").encode("utf-8-sig"),
    SOURCE.replace("\n", "\r").replace("    ", "\t").encode(),
    SOURCE.replace("    ", "\xa0 \xa0 ").encode(),
    ("# coding: utf-16\n" + SOURCE).replace("\n", "\r\n").encode("utf-16"),
    ("\ufeff" + SOURCE).encode("utf-16-be"),
    ("# coding: latin-1\n" + SOURCE).encode("latin-1"),
    f"It's mine\n```python\n{PLAIN}```\nRun it:\n```sh\ncyano run .\n```\n".encode(),
], ids=range(8))
def test_every_form_gives_the_same_script(source):
    script = scripts.load("mes créations/Mon outil.BP.PY", source)
    assert script.functions["Greet"]() == "é\n```\n\xa0" and "Mon outil (Python)" in script.library


@pytest.mark.parametrize("source, line, cause", [
    (("\n\n" + SOURCE).encode("latin-1"), 5, "byte 0xE9 is not UTF-8 text; save the file as UTF-8"),
    (PLAIN.replace("é", "e").encode("utf-16-le"), 1, "UTF-16 with a byte-order mark"),
    ("Title\n```\nx = (\n```\n".encode("utf-16"), 3, "never closed"),
], ids=range(3))
def test_a_fault_has_its_file_and_line(source, line, cause):
    with pytest.raises(scripts.ScriptError) as caught:
        scripts.load("é.bp.py", source)
    found, = caught.value.diagnostics
    assert (found.file, found.line) == ("é.bp.py", line) and cause in found.message


def test_a_misspelt_name_gets_the_nearest(tmp_path):
    with cy.World() as world:
        world.load(document(tmp_path, "BP_A", variables=[{"name": "Health", "type": "int"}],
                            graphs=[function("Greet", [])], **{"class": "BP_A"}))
        actor = world.spawn("BP_A")
        for attempt, written, meant in [(world.spawn, "BPA", "BP_A"), (actor.call, "Grete", "Greet"),
                                        (actor.__getitem__, "Helth", "Health"),
                                        (lambda name: cy.Rotator(**{name: 1}), "Ptich", "Pitch")]:
            with pytest.raises(Exception, match=f"did you mean .{meant}.\\?"):
                attempt(written)
            with pytest.raises(Exception, match="Xylophone") as caught:
                attempt("Xylophone")
            assert "did you mean" not in str(caught.value)
