"""Generated files outlive the library that wrote them, so the headers that they hold must not change unnoticed."""

import hashlib
import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "src"
HEADERS = "runtime/aot_prelude.h", "embed/program_tables.h"
VERSION, DIGEST = 1, "0d1004dd33f5b370"


def test_a_change_to_them_has_had_its_version_considered():
    code = re.sub(r"//.*|[\s\\]", "", "".join((SOURCE / header).read_text() for header in HEADERS))
    version = int(re.search(r"CY_AOT_VERSION=(\d+)", code)[1])
    assert (version, hashlib.sha256(code.encode()).hexdigest()[:16]) == (VERSION, DIGEST), (
        "If C that an earlier release generated would no longer work, raise CY_AOT_VERSION. Then update this test.")
