"""What programs are written against, as lines of text, and the lists of it that releases have promised."""
import inspect
import os
import re
from pathlib import Path

HERE = Path(__file__).parent


def assert_as_released(name, lines):
    """With ADD_INTERFACES=1, new lines are added to the list. Taking one out has to be done by hand."""
    path = HERE / name
    released, now = set(path.read_text().splitlines()), set(lines)
    assert not sorted(released - now), f"Programs that use these lines of {name} would break"
    if os.environ.get("ADD_INTERFACES"):
        path.write_text("".join(f"{line}\n" for line in sorted(now)))
    else:
        assert not sorted(now - released), "If users need these for ever, run again with ADD_INTERFACES=1"


def c_declarations(header):
    """A line for each function and typedef, and for each member and enumerator with its place, which is its ABI."""
    code = " ".join(re.sub(r"//.*|^#(.*\\\n)*.*", "", header.read_text(), flags=re.M).split())
    yield from re.findall(r"CY_API ([^;]*);", code)
    yield from re.findall(r"typedef [^;{]*(?=;)|static inline [^{]*\)|CY_MAKER\([^)]*\)", code)
    for kind, name, body in re.findall(r"(?:typedef )?(struct|enum) (\w+ )?\{((?:[^{}]|\{[^{}]*\})*)\}", code):
        members = re.findall(r"(?:[^;{]|\{[^}]*\})+", body) if kind == "struct" else body.split(",")
        for place, member in enumerate(filter(None, map(str.strip, members))):
            yield f"{kind} {name}{place:02}: {member}"


def flags(cyano):
    for command in re.findall(r"^  ([-\w]+)  +", cyano("--help").stdout, re.M):
        yield command
        for spellings in re.findall(r"^  (-.*?)  ", cyano(command, "--help").stdout, re.M):
            yield f"{command} {spellings}"


def python_parameters(name, function):
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "" if each.kind >= each.KEYWORD_ONLY else f"{place} "
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        if each.name != "self":
            yield f"{name}({where}{stars}{each.name}{'' if each.default is each.empty else '?'})"


def python_names(package):
    for name in package.__all__:
        thing = getattr(package, name)
        yield from python_parameters(name, thing) if inspect.isfunction(thing) else [name]
        if not inspect.isclass(thing):
            continue
        members = dict.fromkeys(inspect.get_annotations(thing)) | dict(vars(thing))
        for member, value in members.items():
            if not member.startswith("_") or (name, member) == ("World", "__init__"):
                is_method = inspect.isfunction(value)
                yield from python_parameters(f"{name}.{member}", value) if is_method else [f"{name}.{member}"]
