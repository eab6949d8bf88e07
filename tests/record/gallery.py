"""The gallery ships a recording of each of its programs. `UPDATE_EXPECT=1` records them again."""

import json
import os
import shutil
from pathlib import Path

PROGRAMS = Path(__file__).parents[2] / "scenarios/programs"


def assert_fresh(test, source, trace, record):
    """The first two lines, a header and the symptom, are the gallery's own. The header has the options."""
    shipped = (PROGRAMS / trace).read_text(encoding="utf-8").splitlines(keepends=True)
    shutil.copy(PROGRAMS / source, test.folder)
    recorded = record("--lines " + json.loads(shipped[0])["options"], source)
    test.assertEqual(recorded.returncode, 0, recorded.stderr)
    fresh = (test.folder / "trace.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)[1:]
    if os.environ.get("UPDATE_EXPECT"):
        (PROGRAMS / trace).write_text("".join(shipped[:2] + fresh), encoding="utf-8")
    else:
        test.assertEqual(shipped[2:], fresh)
