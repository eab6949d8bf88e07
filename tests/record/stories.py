"""Holds what is found in a game against the comments in its source.

A game has one bug. Its comments give the `options:` and the `finding:`, and mark the lines that are `stored`, `died`
and `used`. In its fixed version, each `fix:` comment is code, and each line that is marked `bug` is gone.
"""

import re

from running import GameTest


def fixed(text):
    text = re.sub(r"(?m)^.*(#|//) (.*, )?bug$", "", text)
    return re.sub(r"(?m)^(\s*)(#|//) fix: ", r"\1", text)


def options_of(files):
    return re.search("options:(.*)", "".join(files.values()))[1]


def marked(files, mark):
    lines = ((name, *line) for name, text in files.items() for line in enumerate(text.split("\n"), 1))
    return next(f"{name}:{number}" for name, number, line in lines if re.search(rf"(#|//) (\w+, )*{mark}\b", line))


class StoryTest(GameTest):
    def assert_story(self, files, recorded, is_only_error=False):
        kind, holder = re.search(r"finding: (\S+) in (\S+)", "".join(files.values())).groups()
        places = [marked(files, mark) for mark in ("stored", "died", "used")]
        self.assertEqual(recorded.returncode, 1, recorded.stderr)
        report = self.report()
        errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
        self.assertEqual((errors[0]["kind"], errors[0]["at"]), (kind, places[-1]), recorded.stderr)
        if is_only_error:
            self.assertEqual({finding["at"] for finding in errors}, {places[-1]}, recorded.stderr)
        story = errors[0]["story"]
        self.assertLessEqual(set(places), {clause["at"] for clause in story}, recorded.stderr)
        self.assertRegex(
            " ".join(clause["text"] for clause in story), rf"[`“.]{re.escape(holder)}[`”]", recorded.stderr
        )
        self.assertEqual(report["notices"], [])

    def assert_no_faults(self, recorded):
        report = self.report()
        self.assertEqual(
            (recorded.returncode, report["verdict"], report["notices"]), (0, "no-faults", []), recorded.stderr
        )
