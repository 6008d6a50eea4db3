import re

import pytest
from building import INSIDES, run


@pytest.fixture(scope="session")
def link(cyano_path):
    """Makes an executable with the compiler, sanitizers and libraries of the build that is being tested."""
    folder = cyano_path.parent
    cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (folder / "CMakeCache.txt").read_text(), re.M))
    sanitize = [f"-fsanitize={cache['CYANOTYPE_SANITIZE']}"] if cache["CYANOTYPE_SANITIZE"] else []

    def link(output, *inputs, full=False):
        libraries = [folder / "libcyanotype.a", "-ljansson", "-ldl"] if full else [folder / "libcyanotype_runtime.a"]
        run(cache["CMAKE_C_COMPILER"], *INSIDES, *sanitize, *inputs, *libraries, "-lm", "-o", output)
        return output
    return link
