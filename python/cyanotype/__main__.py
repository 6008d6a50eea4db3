"""The `cyano` command, with Python scripts."""

import io
import sys

from . import _core


def main() -> int:
    # What scripts print must keep its place among what graphs print.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    return _core.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
