"""Python imports this at its start, because `tickscope record` puts its folder on PYTHONPATH."""

import os
import sys


def _start() -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    before = set(sys.modules)
    try:
        if sys.version_info < (3, 9):  # noqa: UP036 - this is the file that an older Python has to get through
            sys.stderr.write("tickscope: recording needs Python 3.9 or later\n")
        else:
            from _tickscope import start

            start.prepare(here, before)
    finally:
        sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]


def _import_the_one_that_this_hides() -> None:
    own = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        # The import that is under way expects to find a module under this name.
        sys.modules["sitecustomize"] = own


_start()
_import_the_one_that_this_hides()
