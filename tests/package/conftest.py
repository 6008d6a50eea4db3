import shutil
from pathlib import Path

import pytest

from programs import ROOT, run


@pytest.fixture(scope="session")
def build(cyano_path):
    return cyano_path.parent


@pytest.fixture(scope="session")
def prefix(build, tmp_path_factory):
    """An installation that has been moved since it was made."""
    folder = tmp_path_factory.mktemp("package")
    run("cmake", "--install", build, "--strip", "--prefix", folder / "first")
    return Path(shutil.move(folder / "first", folder / "moved"))


@pytest.fixture(scope="session")
def libdir(prefix):
    return next(prefix.rglob("libcyanotype.a")).parent


@pytest.fixture
def outside(libdir, tmp_path, monkeypatch):
    """Works in a folder away from the checkout, where the installation can be found."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PKG_CONFIG_PATH", str(libdir / "pkgconfig"))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(libdir))
    return tmp_path
