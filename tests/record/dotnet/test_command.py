"""Each way to start a .NET game, and what `tickscope record` says when it cannot."""

import os
import shutil
import zipfile
from pathlib import Path

from building import DotNetTest
from stories import options_of

NAME = "HomingMissiles.cs"
FILES = {NAME: (Path(__file__).with_name("games") / NAME).read_text(encoding="utf-8")}
OPTIONS = options_of(FILES)


class Command(DotNetTest):
    def setUp(self):
        super().setUp()
        self.write_all(FILES)

    def assert_refused(self, run, *words):
        self.assertEqual(run.returncode, 2, run.stderr)
        for word in words:
            self.assertIn(word, run.stderr)

    def test_dotnet_run_leaves_nothing_in_the_project(self):
        self.write_project()
        self.assert_story(FILES, self.play(OPTIONS, "dotnet", "run", "--disable-build-servers"))

    def test_a_release_build_with_a_library_of_its_own(self):
        self.write_project("rules")
        self.write_project("start")
        library = self.folder / "rules/Game.csproj"
        library.rename(library.with_name("Rules.csproj"))
        start = self.folder / "start/Game.csproj"
        reference = '<ItemGroup><ProjectReference Include="../rules/Rules.csproj" /></ItemGroup></Project>'
        start.write_text(start.read_text().replace("</Project>", reference))
        self.write("start/Start.cs", 'System.Reflection.Assembly.Load("Rules").EntryPoint.Invoke(null, null);')
        (self.folder / NAME).rename(self.folder / "rules" / NAME)
        recorded = self.record(OPTIONS, "dotnet", "run", "--project", "start", "-c", "Release")
        self.assert_story({f"rules/{NAME}": FILES[NAME]}, recorded)

    def test_an_assembly_alone(self):
        self.compile(NAME)
        self.assert_story(FILES, self.record(OPTIONS, "./Game.exe"))

    def test_the_layout_of_a_unity_player(self):
        """The player is a script that starts Mono. No part of Unity is run."""
        self.compile(NAME, "-out:Assembly-CSharp.dll")
        managed = self.folder / "build/Sky_Data/Managed"
        managed.mkdir(parents=True)
        for built in self.folder.glob("Assembly-CSharp.*"):
            built.rename(managed / built.name)
        self.write("build/Sky.x86_64", '#!/bin/sh\nexec mono "$(dirname "$0")/Sky_Data/Managed/Assembly-CSharp.dll"\n')
        (self.folder / "build/Sky.x86_64").chmod(0o755)
        self.assert_story(FILES, self.play(OPTIONS, "build/Sky.x86_64"))
        shutil.rmtree(managed)
        self.assert_refused(self.record(OPTIONS, "build/Sky.x86_64"), "IL2CPP")

    def test_with_no_symbols_functions_stand_for_lines(self):
        self.compile(NAME, "-debug-")
        recorded = self.play(OPTIONS, "mono", "Game.exe")
        self.assertEqual(self.report()["findings"][0]["kind"], "wrong-occupant", recorded.stderr)
        self.assertIn("Game.exe", str(self.report()["notices"]))

    def test_a_source_as_windows_saves_it(self):
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / NAME).write_bytes(FILES[NAME].replace("\n", "\r\n").encode(encoding))
            self.compile(NAME)
            recorded = self.play(OPTIONS, "mono", "Game.exe")
            self.assert_story(FILES, recorded)
            self.assertIn("// used", recorded.stderr)

    def test_a_build_error_is_shown(self):
        self.write_project()
        self.write("Slip.cs", "class Slip { int x = ; }")
        self.assert_refused(self.record(OPTIONS, "dotnet", "run"), "Slip.cs(1,22)", "did not build")

    def test_a_file_that_is_no_assembly(self):
        self.write("Game.dll", "MZ, and then nothing")
        self.assert_refused(self.record(OPTIONS, "dotnet", "Game.dll"), "cannot record")

    def test_a_slip_in_an_option_is_named_before_the_game_starts(self):
        self.compile(NAME)
        recorded = self.record("--entity Misile --dead Dead", "mono", "Game.exe")
        self.assert_refused(recorded, "the nearest is Missile")
        self.assertEqual(recorded.stdout, "")

    def test_options_are_suggested(self):
        self.compile(NAME)
        self.assert_refused(self.record("", "mono", "Game.exe"), "tickscope record --entity")

    def test_a_missing_sdk(self):
        bare = {"PATH": str(self.folder)}
        self.assert_refused(self.record(OPTIONS, "dotnet", "run", env=bare), "install the .NET SDK")

    def test_an_old_sdk(self):
        self.write("dotnet", "#!/bin/sh\necho '6.0.100 [/usr/share/dotnet/sdk]'\n")
        (self.folder / "dotnet").chmod(0o755)
        self.assert_refused(self.record(OPTIONS, "./dotnet", "run"), "version 8 or later", "6.0.100")

    def test_cecil_comes_from_nuget_where_there_is_no_mono(self):
        """From a feed in a folder, which has the copy that came with Mono."""
        self.compile(NAME)
        prefix = Path(shutil.which("mono")).resolve().parents[1]
        cecil = next(prefix.glob("lib/mono/gac/Mono.Cecil/0.11*/Mono.Cecil.dll"))
        about = "<id>Mono.Cecil</id><version>0.11.6</version><authors>-</authors><description>-</description>"
        feed = f'<packageSources><clear /><add key="own" value="{self.folder}" /></packageSources>'
        self.write("nuget.config", f"<configuration>{feed}</configuration>")
        dotnet = shutil.which("dotnet")
        fresh = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache"), "PATH": os.path.dirname(dotnet)}
        if prefix == Path("/usr"):
            self.skipTest("a Mono in /usr is always found")
        self.assert_refused(self.record(OPTIONS, dotnet, "Game.exe", env=fresh), "TICKSCOPE_CECIL")
        with zipfile.ZipFile(self.folder / "mono.cecil.0.11.6.nupkg", "w") as package:
            package.writestr("Mono.Cecil.nuspec", f"<package><metadata>{about}</metadata></package>")
            package.write(cecil, "lib/netstandard2.0/Mono.Cecil.dll")
        self.assert_story(FILES, self.record(OPTIONS, dotnet, "Game.exe", env=fresh))
