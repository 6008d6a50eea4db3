"""The `cyano` command, with Python scripts."""

import io
import signal
import sys

from . import _core


def main() -> int:
    # What scripts print must keep its place among what graphs print.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    # Python's handler only notes Ctrl-C, for when Python code next runs, which may be never.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
