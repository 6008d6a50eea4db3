"""Builds graph tests with `cyano build`, and plays many of them in one executable. scripts/wine-test uses it too."""
import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
INSIDES = ["-std=c11", "-fno-strict-aliasing", f"-I{ROOT}/include", f"-I{ROOT}/src", f"-I{HERE}"]

FLAGS = argparse.ArgumentParser(allow_abbrev=False)
for flag in "class", "call", "seconds", "fps", "seed", "max-loops", "max-depth", "max-memory":
    FLAGS.add_argument("--" + flag)
for flag in "set", "arg":
    FLAGS.add_argument("--" + flag, action="append", default=[])
for flag in "stub", "json":
    FLAGS.add_argument("--" + flag, action="store_true")


@dataclass
class Case:
    name: str
    paths: tuple
    expect: dict
    symbol: str = ""
    warnings: str = ""  # Of `cyano build`


def graph_cases(folder=ROOT / "tests/graphs"):
    for path in sorted(folder.rglob("*.bp.json")):
        if path.parent.name != "parts":
            expect = json.loads(path.read_text(encoding="utf-8"))["expect"]
            for number, case in enumerate(expect if isinstance(expect, list) else [expect]):
                others = [path.parent / "parts" / name for name in case.get("with", [])]
                yield Case(f"{path.relative_to(folder)}#{number}", (path, *others), case)


def listed_cases(listing):
    """A JSON list of cases, each of which also names its `file`."""
    for number, case in enumerate(json.loads(listing.read_text(encoding="utf-8"))):
        yield Case(f"{case['file']}#{number}", (listing.parent / case["file"],), case)


def run(*command):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=1200)
    assert result.returncode == 0, f"{' '.join(map(str, command))[:500]}\n{result.stdout[-2000:]}{result.stderr}"
    return result.stdout


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def why_skipped(case):
    said = " ".join(case.expect.get("stderr", []))
    if case.expect.get("exit") == 2:
        return "bad usage, or a file that cannot be read"
    if any(words in said for words in ("--stub", "--set", "--seconds", "no-ticks", "still-waiting", "unset-variable")):
        return "advice that only `cyano run` gives"
    if int(FLAGS.parse_args(case.expect.get("args", [])).max_depth or 0) > 1000 and "depth-limit" not in said:
        return "recursion that is deeper than a built program's share of the C stack"
    return None


def build(cyano, cases, folder):
    """Gives the cases that can be played, their C files, and the reason for skipping each of the others."""
    skipped = {case.name: why_skipped(case) for case in cases if why_skipped(case)}
    cases = [case for case in cases if case.name not in skipped]
    sources = {paths: folder / f"p{number}.c" for number, paths in enumerate(dict.fromkeys(c.paths for c in cases))}
    results = dict(zip(sources, in_parallel(
        lambda paths: subprocess.run([cyano, "build", *paths, "-o", sources[paths]], capture_output=True,
                                     encoding="utf-8"), sources)))
    for case in cases:
        result = results[case.paths]
        case.symbol, case.warnings = sources[case.paths].stem + "_program", result.stderr
        if result.returncode:
            assert result.returncode == case.expect.get("exit") and not sources[case.paths].exists(), result.stderr
            assert all(words in result.stderr for words in case.expect.get("stderr", [])), result.stderr
            skipped[case.name] = "a compile error, which `cyano build` reports as expected"
    return ([case for case in cases if case.name not in skipped],
            [source for source in sources.values() if source.exists()], skipped)


def compile_all(compiler, sources, *flags):
    objects = [source.with_suffix(f".{Path(compiler).name}.o") for source in sources]
    in_parallel(lambda pair: run(compiler, *STRICT, *flags, "-c", pair[0], "-o", pair[1]), zip(sources, objects))
    return objects


def build_settings(cyano):
    return dict(re.findall(r"^(\w+):\w+=(.*)$", (cyano.parent / "CMakeCache.txt").read_text(), re.M))


def link(cyano, output, *inputs, full=False):
    """Makes an executable with the compiler, sanitizers and libraries of the build that is being tested."""
    folder, settings = cyano.parent, build_settings(cyano)
    sanitize = [f"-fsanitize={settings['CYANOTYPE_SANITIZE']}"] if settings["CYANOTYPE_SANITIZE"] else []
    libraries = [folder / "libcyanotype.a", "-ljansson", "-ldl"] if full else [folder / "libcyanotype_runtime.a"]
    run(settings["CMAKE_C_COMPILER"], *INSIDES, *sanitize, *inputs, *libraries, "-lm", "-o", output)
    return output


def c_string(text):
    return "0" if text is None else '"' + "".join(f"\\{byte:03o}" for byte in str(text).encode()) + '"'


def c_strings(texts):
    return "(const char *const[]){" + "".join(c_string(text) + ", " for text in texts) + "0}"


def c_row(case):
    flags = FLAGS.parse_args(case.expect.get("args", []))
    sets, arguments = ([part for text in texts for part in text.split("=", 1)] for texts in (flags.set, flags.arg))
    memory = (flags.max_memory or "0").upper().replace("K", "<<10").replace("M", "<<20").replace("G", "<<30")
    return (f"{{&{case.symbol}, {c_strings(case.paths)}, {c_strings(sets)}, {c_strings(arguments)}, "
            f"{c_string(getattr(flags, 'class'))}, {c_string(flags.call)}, {flags.seconds or -1}, {flags.fps or 60}, "
            f"{{.max_memory = (size_t){memory}, .max_loops = {flags.max_loops or 0}, .seed = {flags.seed or 0}u, "
            f".max_depth = {flags.max_depth or 0}, .stub_externals = {int(flags.stub)}}}}},\n")


def write_cases(cases, path):
    path.write_text('#include "runner.h"\n' + "".join(f"extern const cy_program {case.symbol};\n" for case in cases) +
                    "const ship_case ship_cases[] = {\n" + "".join(map(c_row, cases)) + "};\n"
                    f"const size_t ship_case_count = {len(cases)};\n")
    return path


def part_like(wanted, got):
    if isinstance(wanted, dict) and isinstance(got, dict):
        return {key: part_like(wanted[key], got[key]) for key in wanted if key in got}
    return got


def difference(case, result):
    """None if the runner's result is what the case expects."""
    expect = case.expect
    lines = result["early"] + result["output_lines"] + result["printed"][len(result["early"]):]
    stdout = "".join(line + "\n" for line in lines).splitlines()
    stderr = case.warnings + "\n".join(result["logged"])
    if result["exit"] != expect.get("exit", 0):
        return f"exit {result['exit']}: {stderr}"
    if "json" in expect:
        if part_like(expect["json"], result) != expect["json"]:
            return f"gave {part_like(expect['json'], result)}, not {expect['json']}"
    elif "--json" in expect.get("args", []):
        wanted = json.loads(expect["stdout"][0])
        if {key: result[key] for key in wanted} != wanted:
            return f"gave {result}, not {wanted}"
    elif stdout != expect.get("stdout", []):
        return f"printed {stdout}, not {expect.get('stdout', [])}"
    if not all(words in stderr for words in expect.get("stderr", [])) or (stderr and "stderr" not in expect):
        return f"logged {stderr!r}, not {expect.get('stderr')}"
    return None


def play(cases, *command):
    """Gives the results, and the differences by the cases' names."""
    finished = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=1200)
    results = [json.loads(line) for line in finished.stdout.split("\n") if line]
    differences = {case.name: found for case, result in zip(cases, results) if (found := difference(case, result))}
    if finished.returncode or len(results) != len(cases):
        differences[cases[len(results)].name if len(results) < len(cases) else "at exit"] = finished.stderr or "crashed"
        sys.stderr.write(finished.stderr)
    return results, differences
