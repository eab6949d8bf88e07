import sys
import unittest

from gallery import assert_cases_fresh, assert_fresh
from running import GameTest


@unittest.skipUnless(sys.version_info[:2] == (3, 11), "the lines of a class's body differ by version")
class Gallery(GameTest):
    def test_the_goblin(self):
        assert_fresh(self, "goblin.py", "python-goblin.jsonl", self.record)

    def test_the_fixed_goblin(self):
        assert_fresh(self, "goblin_fixed.py", "python-goblin-fixed.jsonl", self.record)

    def test_the_cases_of_wording(self):
        assert_cases_fresh(self, "cases.py", "python.jsonl", self.record)
