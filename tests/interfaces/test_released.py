"""The headers, flags and protocol keep all that a release has had. tests/package and tests/python do the rest."""
import subprocess

import pytest

from released import HERE, assert_as_released, c_declarations, flags

HEADERS = HERE.parents[1] / "include/cyanotype"


def test_the_headers():
    assert_as_released("c.txt", (f"{header.name}: {line}" for header in HEADERS.glob("*.h")
                                 for line in c_declarations(header)))


def test_the_commands_and_flags(cyano):
    assert_as_released("commands.txt", flags(cyano))


def test_the_protocol(cyano_path):
    listing = subprocess.check_output([cyano_path.parent / "tests/list_methods"], text=True)
    rows = [row.split() for row in listing.splitlines()]
    # What a method needs shares its line, so that needing more is a break and taking more is not.
    assert_as_released("protocol.txt", [" ".join(word for word in row if "?" not in word) for row in rows] +
                       [f"{row[0]} {word}" for row in rows for word in row if "?" in word])


@pytest.mark.parametrize("old, new", [("CY_OK,", "CY_OK, CY_FINE,"), ("uint32_t line;", "uint64_t line;"),
                                      ("double seconds", "float seconds"), ("bool boolean;", "")])
def test_a_break_in_a_header_changes_its_lines(tmp_path, old, new):
    header = HEADERS / "cyanotype.h"
    (tmp_path / "changed.h").write_text(header.read_text().replace(old, new))
    assert set(c_declarations(header)) - set(c_declarations(tmp_path / "changed.h"))
