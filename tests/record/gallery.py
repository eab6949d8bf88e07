"""The gallery ships a recording of each of its programs. `UPDATE_EXPECT=1` records them again."""

import json
import os
import shutil
from pathlib import Path

PROGRAMS = Path(__file__).parents[2] / "scenarios/programs"
WORDING = Path(__file__).parent / "wording"


def assert_fresh(test, source, trace, record):
    """The first two lines, a header and the symptom, are the gallery's own. The header has the options."""
    shipped = (PROGRAMS / trace).read_text(encoding="utf-8").splitlines(keepends=True)
    shutil.copy(PROGRAMS / source, test.folder)
    recorded = record("--lines " + json.loads(shipped[0])["options"], source)
    test.assertEqual(recorded.returncode, 0, recorded.stderr)
    fresh = (test.folder / "trace.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)[1:]
    _compare(test, PROGRAMS / trace, shipped[:2] + fresh)


def assert_cases_fresh(test, source, trace, record):
    """The native tests of the Code view read these traces."""
    shutil.copy(WORDING / source, test.folder)
    recorded = record("--lines", source, input="hey\n")
    fresh = (test.folder / "trace.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)[1:]
    _compare(test, WORDING / trace, ['{"ev":"trace","version":2}\n', *fresh])
    return recorded


def _compare(test, path, fresh):
    if os.environ.get("UPDATE_EXPECT"):
        path.write_text("".join(fresh), encoding="utf-8")
    else:
        test.assertEqual(path.read_text(encoding="utf-8").splitlines(keepends=True), fresh)
