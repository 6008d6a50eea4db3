"""The `cyano` command, with Python scripts."""

import sys

from . import _core


def main() -> int:
    return _core.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
