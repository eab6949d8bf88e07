"""A recorded game does just what it does by itself."""

import os
import textwrap

from running import GameTest

OPTIONS = "--entity Orc --dies Orc.die --dead dead --tick tick"
START = '''\
"""The game."""
import copy, gc, inspect, os, pickle, random, sys, traceback, weakref
class Orc:
    dead = False
    def die(self):
        """Ends it."""
        self.dead = True
def tick(): pass
orc = Orc(); orc.hp = 1; tick(); orc.die(); tick()
'''


class Unchanged(GameTest):
    def assert_same(self, code, command=("game.py",), **more):
        self.write("game.py", START + textwrap.dedent(code))
        plain = self.plain(*command, **more)
        recorded = self.record(OPTIONS, *command, **more)
        self.assertTrue(plain.stdout or plain.stderr)
        self.assertEqual(recorded.stdout, plain.stdout, recorded.stderr)
        self.assertTrue(recorded.stderr.startswith(plain.stderr + "\n"), recorded.stderr + plain.stderr)
        self.assertNotIn("recorder failed", recorded.stderr)
        self.assertEqual(len(self.events("despawn")[:1]), 1)
        return recorded

    def test_types_pickles_copies_and_random_state(self):
        self.assert_same("""
            random.seed(4)
            class Den: pass
            den = Den(); den.orc = orc; den.all = [orc]
            print(type(orc) is Orc, isinstance(orc, Orc), vars(orc), sorted(vars(Orc)), Orc.die.__doc__, __doc__)
            print(pickle.dumps(den), vars(copy.deepcopy(den).orc), vars(copy.copy(orc)), random.random())
            print(inspect.signature(Orc.die), inspect.getsource(Orc.die), sorted(globals()), dir(__builtins__))
        """)

    def test_nothing_is_kept_alive(self):
        self.assert_same("""
            gc.disable()
            class Slotted:
                __slots__ = ("orc",)
                def __del__(self): print("slotted freed")
            def play():
                holder = Slotted(); other = Orc(); other.hp = 2
                holder.orc = other
                watcher = weakref.ref(other, lambda _: print("orc freed"))
                other.die(); tick()
                print(holder.orc.hp, other.hp)
                del other
                print("before"); del holder; print("after")
            play()
        """)

    def test_each_expression_runs_once_and_in_order(self):
        self.assert_same("""
            class Loud:
                def __init__(self): self.items, self.__own = {}, orc
                @property
                def me(self): print("me"); return self
                def __getattr__(self, name): print("getattr", name); return orc
                def __eq__(self, other): print("eq"); return self is other
                def __hash__(self): print("hash"); return 1
                def __len__(self): print("len"); return 1
                def own(self): return self.__own.hp
            def say(value): print("say"); return value
            def play(loud, id=None, type=None):
                loud.me.me.target = say(orc)
                say(loud).me.items[say(loud)] = loud.other = say(orc)
                loud.me.items.setdefault(say(1), []).append(say(orc))
                first, loud.me.rest, *others = say([orc, orc, orc])
                print(loud.missing.hp, loud.own(), [o.hp for o in others if o.hp], f"{first.hp=}")
            def inspects(one):
                one.friend = say(orc); two = one.friend
                print(two.hp, sorted(locals()))
            play(Loud()); inspects(Loud())
        """)

    def test_a_type_with_no_hash(self):
        self.assert_same("""
            class Odd(type):
                def __eq__(cls, other): print("eq"); return cls is other
            class Thing(metaclass=Odd): pass
            def play(den): den.thing = Thing(); den.things = [Thing()]
            play(orc); print("played")
        """)

    def test_an_exception_reads_the_same(self):
        recorded = self.assert_same("""
            def hit(target):
                return (target
                    .hp.nothing)
            try: hit(orc)
            except AttributeError: traceback.print_exc()
            try: import no_such_module
            except ImportError: traceback.print_exc()
            Orc(1, 2)
        """)
        self.assertIn("The game failed (exit status: 1)", recorded.stderr)
        self.assertEqual(self.report()["findings"][0]["kind"], "use-after-despawn")

    def test_a_syntax_error_in_a_module_reads_the_same(self):
        self.write("broken.py", "def (")
        self.assertIn("nothing in it was recorded: `broken.py", self.assert_same("import broken").stderr)

    def test_input_arguments_and_environment(self):
        self.write("site/sitecustomize.py", "print('their own')")
        code = "print(input(), sys.argv, sys.path, sorted(os.environ.items()), __name__, sys.getprofile())"
        environment = {**os.environ, "PYTHONPATH": str(self.folder / "site")}
        for command in (["game.py", "--out", "x"], ["-m", "game"]):
            self.assert_same(code, command, input="north\n", env=environment)

    def test_a_module_with_a_standard_name(self):
        self.write("json.py", "print('not the standard one')")
        self.assert_same("import json")

    def test_threads_tasks_and_children(self):
        self.assert_same("""
            import asyncio, subprocess, threading
            async def bite(target):
                await asyncio.sleep(0)
                return target.hp
            worker = threading.Thread(target=lambda: print(orc.hp), name="worker")
            worker.start(); worker.join()
            print(asyncio.run(bite(orc)), flush=True)
            if len(sys.argv) == 1: subprocess.run([sys.executable, __file__, "child"])
            if os.fork() == 0: sys.exit()
            os.wait()
        """)
        self.assertEqual(len(self.events("trace")), 1)
        self.assertEqual([use.get("thread") for use in self.events("use")], ["worker", None])

    def test_nothing_is_left_in_the_folder(self):
        self.write("game.py", "import rules")
        self.write("rules.py", START)
        self.assertEqual(self.record(OPTIONS, "game.py").returncode, 0)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["game.py", "rules.py", "trace.jsonl"])

    def test_a_file_as_an_editor_saves_it(self):
        for start, encoding in (("\ufeff", "utf-8"), ("# coding: latin-1\n", "latin-1")):
            text = start + START + "print(orc.hp, ascii('é'))\n"
            (self.folder / "game.py").write_bytes(text.replace("\n", "\r\n").encode(encoding))
            recorded = self.record(OPTIONS, "game.py")
            self.assertEqual(recorded.stdout, "1 '\\xe9'\n")
            self.assertIn("| print(orc.hp, ascii('é'))", recorded.stderr)
