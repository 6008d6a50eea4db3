"""The headers and the flags keep all that a release has had. tests/package and tests/python do the rest."""
import pytest

from released import HERE, assert_as_released, c_declarations, flags

HEADERS = HERE.parents[1] / "include/cyanotype"


def test_the_headers():
    assert_as_released("c.txt", (f"{header.name}: {line}" for header in HEADERS.glob("*.h")
                                 for line in c_declarations(header)))


def test_the_commands_and_flags(cyano):
    assert_as_released("commands.txt", flags(cyano))


@pytest.mark.parametrize("old, new", [("CY_OK,", "CY_OK, CY_FINE,"), ("uint32_t line;", "uint64_t line;"),
                                      ("double seconds", "float seconds"), ("bool boolean;", "")])
def test_a_break_in_a_header_changes_its_lines(tmp_path, old, new):
    header = HEADERS / "cyanotype.h"
    (tmp_path / "changed.h").write_text(header.read_text().replace(old, new))
    assert set(c_declarations(header)) - set(c_declarations(tmp_path / "changed.h"))
