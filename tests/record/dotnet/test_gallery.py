from building import DotNetTest
from gallery import assert_cases_fresh, assert_fresh


class Gallery(DotNetTest):
    def test_the_goblin(self):
        assert_fresh(self, "Goblin.cs", "csharp-goblin.jsonl", self.record)

    def test_the_fixed_goblin(self):
        assert_fresh(self, "GoblinFixed.cs", "csharp-goblin-fixed.jsonl", self.record)

    def test_the_cases_of_wording(self):
        recorded = assert_cases_fresh(self, "Cases.cs", "csharp.jsonl", self.record)
        self.assertIn("The program ended with an unhandled exception.", recorded.stderr)
