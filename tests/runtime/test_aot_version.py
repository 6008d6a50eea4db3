"""Generated files outlive the library that wrote them, so the prelude must not change unnoticed."""

import hashlib
import re
from pathlib import Path

PRELUDE = Path(__file__).parents[2] / "src/runtime/aot_prelude.h"
VERSION, DIGEST = 1, "eae0067383e0f69a"


def test_a_change_to_the_prelude_has_had_its_version_considered():
    code = re.sub(r"//.*|[\s\\]", "", PRELUDE.read_text())
    version = int(re.search(r"CY_AOT_VERSION=(\d+)", code)[1])
    assert (version, hashlib.sha256(code.encode()).hexdigest()[:16]) == (VERSION, DIGEST), (
        "If C that an earlier release generated would no longer work, raise CY_AOT_VERSION. Then update this test.")
