"""A PEP 517 build backend that runs CMake. It needs only the standard library, so pip needs no index.

The setting `build-dir` names a CMake build folder to use and keep, in place of a temporary one.
"""

import base64
import hashlib
import io
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
SOURCES = ["CMakeLists.txt", "LICENSE", "Makefile", "README.md", "cmake", "docs", "examples", "include",
           "pyproject.toml", "python", "schema", "scripts", "src", "tools"]


def _project() -> dict[str, Any]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    version = re.findall(r"project\(\w+ VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]
    return {**project, "version": version, "stem": f"{project['name']}-{version}"}


def _headers(fields: dict[str, str]) -> bytes:
    return "".join(f"{key}: {value}\n" for key, value in fields.items()).encode()


def _metadata(project: dict[str, Any]) -> bytes:
    return _headers({
        "Metadata-Version": "2.2",
        "Name": project["name"],
        "Version": project["version"],
        "Summary": project["description"],
        "License": project["license"]["text"],
        "Requires-Python": project["requires-python"],
        "Description-Content-Type": "text/markdown",
    }) + b"\n" + Path(ROOT, project["readme"]).read_bytes()


def _files(top: Path) -> list[Path]:
    paths = sorted(top.rglob("*")) if top.is_dir() else [top]
    return [path for path in paths if path.is_file() and "__pycache__" not in path.relative_to(ROOT).parts]


def _extension(folder: Path) -> bytes:
    python = Path(sys.executable).resolve()  # A build folder may outlive a virtual environment
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, "--log-level=WARNING", "-DCYANOTYPE_PYTHON=ON",
                    f"-DPython3_EXECUTABLE={python}"], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    subprocess.run(["cmake", "--build", folder, "--parallel", jobs, "--target", "cyanotype_core"], check=True)
    return (folder / "python/cyanotype/_core.abi3.so").read_bytes()


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    project = _project()
    package = ROOT / "python"
    contents = {path.relative_to(package).as_posix(): path.read_bytes() for path in _files(package / "cyanotype")}
    with tempfile.TemporaryDirectory() as scratch:
        contents["cyanotype/_core.abi3.so"] = _extension(Path((config_settings or {}).get("build-dir", scratch)))
    tag = "cp311-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"{project['stem']}.dist-info"
    commands = "".join(f"{name} = {target}\n" for name, target in project["scripts"].items())
    contents |= {
        f"{info}/METADATA": _metadata(project),
        f"{info}/WHEEL": _headers({"Wheel-Version": "1.0", "Generator": "cyanotype_build",
                                   "Root-Is-Purelib": "false", "Tag": tag}),
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/entry_points.txt": f"[console_scripts]\n{commands}".encode(),
    }
    contents[f"{info}/RECORD"] = ("".join(_record(*each) for each in contents.items()) + f"{info}/RECORD,,\n").encode()
    file_name = f"{project['stem']}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, file_name), "w") as wheel:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return file_name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    project = _project()
    file_name = f"{project['stem']}.tar.gz"
    with tarfile.open(Path(sdist_directory, file_name), "w:gz") as archive:
        for top in SOURCES:
            for path in _files(ROOT / top):
                archive.add(path, f"{project['stem']}/{path.relative_to(ROOT).as_posix()}")
        metadata = _metadata(project)
        entry = tarfile.TarInfo(f"{project['stem']}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return file_name
