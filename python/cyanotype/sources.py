"""From a script's bytes to its code, with every line where the file has it."""

import codecs
import importlib.util
import re

_FIX = "save the file as UTF-8, or as UTF-16 with a byte-order mark"
_FENCE = re.compile(r" {0,3}(```|~~~)")
_LONG_QUOTE = re.compile("\"\"\"|'''")


def _decode(source: bytes, path: str) -> str:
    try:
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return re.sub("\r\n?", "\n", source.decode("utf-16"))
        return importlib.util.decode_source(source)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()} text"
    except SyntaxError as error:  # In the lines that may name an encoding
        line, cause = 1, error.msg
    raise SyntaxError(f"{cause}; {_FIX}", (path, line, 1, None))


def _unfenced(text: str) -> str:
    """Python can have a fence only inside a long string, so one that comes before any is Markdown's."""
    lines = text.split("\n")
    first = next((i for i, line in enumerate(lines) if _FENCE.match(line) or _LONG_QUOTE.search(line)), None)
    if first is None or not _FENCE.match(lines[first]):
        return text
    is_inside = is_code = False
    for i, line in enumerate(lines):
        if _FENCE.match(line):
            is_inside = not is_inside
            is_code = is_inside and line.strip("`~ \t").lower() in ("", "py", "python", "python3")
        if _FENCE.match(line) or not is_code:
            lines[i] = ""
    return "\n".join(lines)


def code_of(source: bytes, path: str) -> str:
    """Raises SyntaxError if the bytes are not text."""
    text = _decode(source, path)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SyntaxError(f"a script cannot hold null bytes; {_FIX}", (path, line, 1, None))
    # Web pages indent with no-break spaces. Long strings are matched only to be kept as they are.
    return re.sub(r"(?ms)(\"\"\"|''').*?\1|^[ \xa0]+",
                  lambda found: found[0] if found[1] else " " * len(found[0]), _unfenced(text))
