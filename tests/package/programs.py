"""The manual's C programs, and the tools that build them."""
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def programs(page):
    """Each `c` block, with what the `text` block after it says that it prints."""
    text = (ROOT / page).read_text(encoding="utf-8")
    found = re.findall(r"^```c\n(.*?)^```\n\n```text\n(.*?)^```$", text, re.M | re.S)
    assert len(found) == text.count("```c\n") > 0
    return found


[(README_SOURCE, README_OUTPUT)] = programs("README.md")


def build_consumer(*options):
    """Builds the README's example with CMake in the working directory, and runs it with each kind of library."""
    shutil.copy(ROOT / "tests/package/consumer/CMakeLists.txt", ".")
    Path("game.c").write_text(README_SOURCE)
    run("cmake", "-S", ".", "-B", "build", *options)
    run("cmake", "--build", "build", "--parallel", 2)
    assert run("build/game_cyanotype") == run("build/game_shared") == README_OUTPUT
    assert run("build/version_runtime") == run("build/version_runtime_shared") != ""


def needed(binary):
    return set(re.findall(r"NEEDED +(\S+)", run("objdump", "-p", binary)))
