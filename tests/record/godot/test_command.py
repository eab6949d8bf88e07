"""What `tickscope record` says and leaves behind when a Godot run is not an ordinary one."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from playing import PLAY, SETTINGS, GodotTest
from running import TICKSCOPE

ADDON = Path(__file__).parents[3] / "recorders/godot/addons"
CHASE = """\
    extends Node
    var prey
    var frame = 0
    func _ready():
    \tvar rabbit = Node2D.new()
    \trabbit.name = "Rabbit"
    \tadd_child(rabbit)
    \tprey = rabbit
    func _physics_process(_delta):
    \tframe += 1
    \tif frame == 3:
    \t\t$Rabbit.queue_free()
    \tif frame == 6:
    \t\tprint("RESULT ", prey.position)
    \tif frame == 9:
    \t\tget_tree().quit()
    """
STORY = ["main.gd:8", "main.gd:12", "main.gd:12", "main.gd:14"]


class Command(GodotTest):
    def story(self, trace="trace.jsonl"):
        return [clause["at"] for clause in self.report(trace)["findings"][0]["story"]]

    def assert_refused(self, run, *words):
        self.assertEqual(run.returncode, 2, run.stderr)
        for word in words:
            self.assertIn(word, run.stderr)

    def test_a_node_is_named_by_its_path_and_queue_free_is_a_request(self):
        self.write("main.gd", CHASE)
        recorded = self.play()
        self.assertIn("The despawn of /root/Main/Rabbit was requested", recorded.stderr)
        self.assertEqual(self.story(), STORY)

    def test_a_group_that_is_freed_names_its_line(self):
        grouped = CHASE.replace('rabbit.name = "Rabbit"', 'rabbit.add_to_group("game")')
        self.write("main.gd", grouped.replace("$Rabbit.queue_free()", 'get_tree().call_group(&"game", &"queue_free")'))
        self.play()
        self.assertEqual(self.story(), STORY)

    def test_is_instance_valid_is_a_check(self):
        self.write("main.gd", CHASE.replace("frame == 6", "frame == 6 and is_instance_valid(prey)"))
        self.assert_no_faults(self.play())

    def test_an_empty_constant_stays_the_games_own(self):
        script = CHASE.replace("var frame = 0", "var frame = 0; const NOBODY = {}")
        script = script.replace("$Rabbit.queue_free()", "kill(prey)").replace("prey.position", "prey.position, NOBODY")
        self.write("main.gd", script + "func kill(_node): pass\n")
        self.assertIn("use-after-despawn", self.play("--dies Main.kill").stderr)

    def test_a_script_as_windows_saves_it(self):
        self.write("main.gd", CHASE)
        path = self.folder / "main.gd"
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n").replace(b"\t", b"    "))
        self.play()
        self.assertEqual(self.story(), STORY)

    def test_a_folder_with_spaces_and_accents_is_played_from_outside(self):
        self.write("main.gd", CHASE)
        project = self.folder / "my gämé"
        project.mkdir()
        for name in ("main.gd", "main.tscn", "project.godot"):
            (self.folder / name).rename(project / name)
        self.execute(TICKSCOPE, "record", "--", *PLAY[:-1], project.name)
        self.assertEqual(self.story(), STORY)

    def test_a_crash_leaves_a_trace_and_the_project_as_it_was(self):
        self.write("main.gd", CHASE.replace("get_tree().quit()", 'OS.crash("on purpose")'))
        before = self.contents()
        self.assertIn("The game failed", self.record().stderr)
        self.assertEqual((self.story(), self.contents()), (STORY, before))

    def test_ctrl_c_leaves_a_report(self):
        self.write("main.gd", CHASE.replace("get_tree().quit()", 'FileAccess.open("res://ready", FileAccess.WRITE)'))
        command = [TICKSCOPE, "record", "--", *PLAY]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(command, cwd=self.folder, start_new_session=True, **quiet) as run:
            while not (self.folder / "ready").exists() and run.poll() is None:
                time.sleep(0.05)
            os.killpg(run.pid, signal.SIGINT)
            self.assertIn("/root/Main/Rabbit", run.communicate(timeout=60)[1])

    def test_a_script_that_cannot_be_instrumented_runs_with_a_notice(self):
        self.write_all({"main.gd": CHASE, "draft.gd": "extends Node\nfunc (:\n"})
        self.play()
        self.assertEqual(self.story(), STORY)
        self.assertIn("res://draft.gd", str(self.report()["notices"]))

    def test_a_slip_in_an_option_is_named_before_the_game_starts(self):
        self.write("main.gd", CHASE)
        recorded = self.record("--dies Main._redy")
        self.assert_refused(recorded, "Main._ready")
        self.assertEqual(recorded.stdout, "")

    def test_a_missing_godot(self):
        self.assert_refused(self.execute(TICKSCOPE, "record", "--", "./godot4"), "install Godot 4.5")

    def test_an_old_godot(self):
        self.write("godot3", "#!/bin/sh\necho 3.5.1.stable.official\n")
        (self.folder / "godot3").chmod(0o755)
        self.assert_refused(self.execute(TICKSCOPE, "record", "--", "./godot3"), "4.5 or later", "Godot 3.5")

    def test_a_folder_with_no_project(self):
        (self.folder / "project.godot").unlink()
        self.assert_refused(self.record(), "project.godot", "--path")

    def test_the_editor_is_sent_to_the_addon(self):
        self.assert_refused(self.record("", "--editor"), "addon")

    def play_with_addon(self, command):
        """Enables it in the real editor, then starts the game as the editor's Play does."""
        shutil.copytree(ADDON, self.folder / "addons")
        self.write("main.gd", CHASE)
        self.write(
            "addons/enabler/plugin.cfg", '[plugin]\nname=""\ndescription=""\nauthor=""\nversion=""\nscript="on.gd"\n'
        )
        enable = 'EditorInterface.set_plugin_enabled.call_deferred("tickscope", true)'
        self.write("addons/enabler/on.gd", f"@tool\nextends EditorPlugin\nfunc _ready():\n\t{enable}\n")
        # The engine's own path may be that of a loader which needs arguments.
        paths = f'[tickscope]\ncommand="{command}"\ngodot="{shutil.which("godot")}"\n'
        plugins = '[editor_plugins]\nenabled=PackedStringArray("res://addons/enabler/plugin.cfg")\n'
        self.write("project.godot", SETTINGS + paths + plugins)
        home = {
            **os.environ,
            **{f"XDG_{kind}_HOME": str(self.folder / ".home") for kind in ("DATA", "CONFIG", "CACHE")},
        }
        self.plain("--editor", "--quit-after", "30", env=home)
        return self.plain(env=home)

    def test_the_addon_records_a_run(self):
        played = self.play_with_addon(TICKSCOPE)
        self.assertIn("/root/Main/Rabbit", played.stdout, played.stderr)
        self.assertEqual(self.story(next(self.folder.rglob("trace.jsonl"))), STORY)

    def test_the_addon_says_what_to_set_if_the_command_is_missing(self):
        self.assertIn("Set tickscope/command", self.play_with_addon("no-such-tickscope").stderr)
