"""What `cmake --install` gives, used from outside the checkout."""
import re
import subprocess
import sys
from pathlib import Path

import pytest

from programs import README_OUTPUT, README_SOURCE, ROOT, WARNINGS, build_consumer, needed, programs, run

sys.path.insert(0, str(ROOT / "tests/interfaces"))
from released import assert_as_released  # noqa: E402

HEADER = (ROOT / "include/cyanotype/cyanotype.h").read_text()
DEBUG_HEADER = (ROOT / "include/cyanotype/debug.h").read_text()
GUIDE = programs("docs/embedding.md") + programs("docs/externals.md")


def compile_and_run(source, *compiler, package=("cyanotype",)):
    Path("game.c").write_text(source)
    run(*compiler, *WARNINGS, "game.c", "-o", "game", *run("pkg-config", "--cflags", "--libs", *package).split())
    return run("./game")


def test_the_readme_example_is_short():
    assert README_SOURCE.count("\n") < 40


@pytest.mark.parametrize("compiler", [["cc", "-std=c11"], ["c++", "-std=c++11", "-xc++"]], ids=["c", "c++"])
def test_the_readme_example_builds_with_pkg_config(outside, compiler):
    assert compile_and_run(README_SOURCE, *compiler) == README_OUTPUT
    assert "libcyanotype.so.0" in needed("game")


def test_the_readme_example_links_statically(outside):
    assert compile_and_run(README_SOURCE, "cc", "-static", "-Wl,--fatal-warnings",
                           package=["--static", "cyanotype"]) == README_OUTPUT


def test_the_readme_example_builds_with_find_package(outside, prefix):
    build_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "libcyanotype.so.0" in needed("build/game_shared") - needed("build/game_cyanotype")


def test_find_package_checks_the_version_and_can_do_without_jansson(outside, prefix):
    def finds(arguments):
        Path("CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.21)\nproject(Game NONE)\n"
                                          f"find_package(cyanotype {arguments} REQUIRED PATHS {libraries})\n")
        return subprocess.run(["cmake", "-S.", "-Bbuild", "-DCMAKE_DISABLE_FIND_PACKAGE_Jansson=ON"],
                              capture_output=True).returncode == 0
    libraries = next(prefix.rglob("cyanotype-config.cmake")).parent
    assert finds("0.1 COMPONENTS runtime")
    assert not finds("99 COMPONENTS runtime")


@pytest.mark.parametrize("static", [[], ["-static"]], ids=["shared", "static"])
def test_the_runtime_links_alone_and_has_the_version_of_the_command(outside, prefix, static):
    source = ("#include <cyanotype/cyanotype.h>\n#include <stdio.h>\n"
              "int main(void) { cy_close(cy_open(NULL)); puts(cy_version()); }\n")
    version = compile_and_run(source, "cc", *static, package=["--static"] * len(static) + ["cyanotype_runtime"])
    assert version == run("pkg-config", "--modversion", "cyanotype_runtime")
    assert f"cyano {version}" == run(prefix / "bin/cyano", "--version")


@pytest.mark.parametrize("source, output", GUIDE, ids=range(len(GUIDE)))
def test_the_guide_does_what_it_says(outside, prefix, source, output):
    assert compile_and_run(source, "cc", "-std=c11") == output
    if "cy_export" in source:
        [command] = re.findall(r"^cyano (check .*)", (ROOT / "docs/embedding.md").read_text(), re.M)
        assert "0 errors" in run(prefix / "bin/cyano", *command.split())


@pytest.mark.parametrize("library, declarations", [("cyanotype", HEADER + DEBUG_HEADER),
                                                   ("cyanotype_runtime", HEADER.split("// ---- Loading")[0])],
                         ids=["full", "runtime"])
def test_exactly_the_header_is_exported(libdir, library, declarations):
    exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", libdir / f"lib{library}.so")
    assert set(exported.split()) == set(re.findall(r"^CY_API [^(]*?(\w+)\(", declarations, re.M))
    assert_as_released(f"lib{library}.txt", exported.split())


def test_the_runtime_is_small_and_needs_only_libc_and_libm(libdir):
    library = libdir / "libcyanotype_runtime.so"
    assert library.stat().st_size < 600_000
    assert needed(library) == {"libc.so.6", "libm.so.6"}


def test_native_code_needs_nothing_from_the_checkout(outside, prefix, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(outside / "cache"))
    command = prefix / "bin/cyano", "run", "examples/door.t3d"
    assert run(*command, "--native") == run(*command)
    assert len(list(outside.glob("cache/cyanotype/*.so"))) == 1


def test_a_game_links_the_installed_editor(outside, build, prefix):
    if "CYANOTYPE_EDITOR:BOOL=ON" not in (build / "CMakeCache.txt").read_text():
        pytest.skip("this build has no editor")
    [(source, output)] = programs("docs/editor.md")
    Path("game.c").write_text(source)
    Path("CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.21)\nproject(Game C)\n"
                                      "find_package(cyanotype REQUIRED)\nadd_executable(game game.c)\n"
                                      "target_link_libraries(game PRIVATE cyanotype::editor)\n")
    run("cmake", "-S.", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    assert run("build/game") == output


def test_the_schema_and_the_man_page_are_installed(prefix):
    assert (prefix / "share/cyanotype/bp.schema.json").is_file()
    assert (prefix / "share/man/man1/cyano.1").is_file()
