"""The checks that build the project again, or pack it. They are slow, so only `make distribution` runs them."""
import json
import shutil
from pathlib import Path

from programs import README_OUTPUT, README_SOURCE, ROOT, build_consumer, run


def build_in(folder, target, *options):
    run("cmake", "-S", ROOT, "-B", folder, "-DCMAKE_BUILD_TYPE=None", "-DCYANOTYPE_WERROR=ON", *options)
    run("cmake", "--build", folder, "--parallel", 2, "--target", target)


def test_a_project_fetches_the_last_commit_from_a_git_url(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    build_consumer(f"-DURL={ROOT.as_uri()}", "-DTAG=" + run("git", "-C", ROOT, "rev-parse", "HEAD").strip(),
                   "-DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON")

    [compiled] = json.loads(Path("build/compile_commands.json").read_text())
    flags = [word for word in compiled["command"].split() if word.startswith("-")]
    assert flags == [f"-I{tmp_path}/build/_deps/cyanotype-src/include", "-o", "-c"]
    assert "CMAKE_BUILD_TYPE:STRING=\n" in Path("build/CMakeCache.txt").read_text()
    assert "Total Tests: 0" in run("ctest", "--test-dir", "build", "--show-only")
    assert not Path("build/_deps/cyanotype-build/cyano").exists()
    run("cmake", "--install", "build", "--prefix", "installed")
    assert not Path("installed").exists()


def test_two_worlds_on_two_threads_do_not_race(tmp_path, monkeypatch):
    build_in(tmp_path, "two_worlds", "-DCYANOTYPE_TESTS=ON", "-DCYANOTYPE_SANITIZE=thread", "-DCMAKE_C_FLAGS=-g1")
    monkeypatch.chdir(ROOT)
    # ThreadSanitizer cannot start where the kernel randomises more address bits than it expects.
    assert "Level 3 hero" in run("setarch", "-R", tmp_path / "tests/two_worlds")


def test_the_runtime_cross_compiles_for_windows_without_jansson(tmp_path):
    build_in(tmp_path, "install", "-DCYANOTYPE_RUNTIME_ONLY=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_Jansson=ON",
             "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc",
             f"-DCMAKE_INSTALL_PREFIX={tmp_path}/installed")
    table = run("x86_64-w64-mingw32-objdump", "-p", tmp_path / "installed/bin/libcyanotype_runtime.dll").split()
    assert "cy_open" in table and "cy_world_create" not in table


def test_the_debian_package_names_what_it_needs_and_works(build, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("cyanotype_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for_editor = {"libcivetweb1"} if "CYANOTYPE_EDITOR:BOOL=ON" in (build / "CMakeCache.txt").read_text() else set()
    assert {entry.split()[0] for entry in depends.split(",")} == {"libc6", "libjansson4", "libjansson-dev", *for_editor}

    run("dpkg-deb", "--extract", package, "root")
    shutil.copytree(ROOT / "examples", "examples")
    assert "The door is open" in run("root/usr/bin/cyano", "run", "examples/door.t3d")
    libdir = next(tmp_path.glob("root/**/libcyanotype.so")).parent
    if "GLIBC_ABI_DT_RELR" in run("objdump", "-p", libdir / "libcyanotype.so"):
        assert "libc6 (>= 2.36)" in depends
    Path("game.c").write_text(README_SOURCE)
    run("cc", "game.c", "-Iroot/usr/include", f"-L{libdir}", f"-Wl,-rpath,{libdir}", "-lcyanotype")
    assert run("./a.out") == README_OUTPUT
