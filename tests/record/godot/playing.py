"""Plays a Godot project whose main scene is one node with `main.gd`."""

import re

from running import TICKSCOPE
from stories import StoryTest

PLAY = ("godot", "--headless", "--fixed-fps", "60", "--path", ".")
SETTINGS = 'config_version=5\n\n[application]\n\nrun/main_scene="res://main.tscn"\n'
SCENE = """[gd_scene load_steps=2 format=3]

[ext_resource type="Script" path="res://main.gd" id="1"]

[node name="Main" type="Node"]
script = ExtResource("1")
"""


def complaints(run):
    """Godot's errors and warnings, each with its place. A recorded lambda has more captures, so their numbers go."""
    printed = re.sub(r"capture at index \d+", "capture", run.stderr)
    return re.findall(r"(?m)^(?:SCRIPT ERROR|ERROR|WARNING):.*\n.*", printed)


class GodotTest(StoryTest):
    def setUp(self):
        super().setUp()
        self.write_all({"project.godot": SETTINGS, "main.tscn": SCENE})

    def plain(self, *arguments, **more):
        return self.execute(*PLAY, *arguments, **more)

    def record(self, options="", *arguments, **more):
        return self.execute(TICKSCOPE, "record", *options.split(), "--", *PLAY, *arguments, **more)

    def play(self, options=""):
        """Records it, and sees that it prints the same and leaves the same files as without."""
        before = self.contents()
        recorded = self.record(options)
        self.assertEqual(self.contents(), before)
        plain = self.plain()
        self.assertEqual(recorded.stdout, plain.stdout, recorded.stderr)
        self.assertEqual(complaints(recorded), complaints(plain), recorded.stderr)
        return recorded
