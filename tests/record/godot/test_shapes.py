"""The smallest script for each way of keeping a node, and for each call that could tell of the recorder."""

from playing import GodotTest

FRAME = """\
extends Node
var frame = 0
{members}
func _ready():
\tvar prey = Node2D.new()
\tadd_child(prey)
\t{store}  # stored
func _physics_process(_delta):
\tframe += 1
\tif frame == 3:
\t\t{kill}  # died
\tif frame == 9:
\t\tget_tree().quit()
\tif frame == 6:
\t\t{use}
"""


class Shapes(GodotTest):
    def check(self, finding, members, store, use, kill="get_child(0).free()", options=""):
        files = {"main.gd": FRAME.format(members=members, store=store, use=use, kill=kill) + f"## finding: {finding}\n"}
        self.write_all(files)
        self.assert_story(files, self.play(options))

    def test_a_name_that_is_not_ascii(self):
        self.check("use-after-despawn in 대상", "var 대상", "대상 = prey", 'print("größe", 대상.position)  # used')

    def test_dictionaries_within_dictionaries(self):
        store = 'lanes[0] = {1: {"node": prey}}'
        use = "for entry in lanes[0].values(): print(entry.node.position)  # used"
        self.check("use-after-despawn in lanes", "var lanes = {}", store, use)

    def test_a_list_that_is_bound(self):
        members = "var blast\nfunc burn(all):\n\tfor one in all: print(one.position)  # used"
        self.check("use-after-despawn in blast", members, "blast = burn.bind(get_children())", "blast.call()")

    def test_a_list_that_a_lambda_captures(self):
        members = (
            "var blast\nfunc arm(near: Array):\n\tblast = func():  # stored\n"
            "\t\tfor one in near: print(one.position)  # used"
        )
        self.check("use-after-despawn in near", members, "arm([prey])", "blast.call()")

    def test_a_pattern_that_binds_a_pooled_node(self):
        members = "var jobs = []\nfunc take(): return get_child(0)\nfunc give(_node): pass"
        use = "jobs.append([take(), 2])\n\t\tmatch jobs[0]:\n\t\t\t[var who, _]:\n\t\t\t\twho.rotation += 1  # used"
        options = "--born Main.take --dies Main.give"
        self.check(
            "wrong-occupant in jobs",
            members,
            "prey = take(); jobs.append([prey, 1])",
            use,
            "give(get_child(0))",
            options,
        )

    def test_the_game_has_its_own_arguments_and_folders(self):
        lines = [
            "var given := OS.get_cmdline_args()",
            'print(given, OS.get_cmdline_args().size(), DirAccess.make_dir_absolute("res://saves"))',
            'print(DirAccess.get_directories_at("res://"), DirAccess.remove_absolute("res://saves"))',
        ]
        self.write(
            "main.gd", FRAME.format(members="", store="pass", kill="get_child(0).free()", use="\n\t\t".join(lines))
        )
        self.assertIn('["saves"]0', self.play().stdout)
