"""Builds a C# game for .NET or for Mono, and plays it."""

import subprocess

from running import TICKSCOPE
from stories import StoryTest

SDK = subprocess.run(["dotnet", "--version"], capture_output=True, encoding="utf-8", check=True).stdout.split(".")[0]
PROJECT = f"""<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net{SDK}.0</TargetFramework>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
</Project>
"""
NO_FEEDS = "<configuration><packageSources><clear /></packageSources></configuration>"
ON_DOTNET = '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"%s.0.0"}}}' % SDK  # noqa: UP031


class DotNetTest(StoryTest):
    def write_project(self, folder="."):
        self.write_all({f"{folder}/Game.csproj": PROJECT, "nuget.config": NO_FEEDS})

    def compile(self, *arguments):
        """With Mono's compiler, which takes a second where a project takes five. Both runtimes can run the result."""
        built = self.execute("csc", "-nologo", "-debug:portable", "-out:Game.exe", *arguments)
        self.assertEqual(built.returncode, 0, built.stdout)
        self.write("Game.runtimeconfig.json", ON_DOTNET)

    def record(self, options, *command, **more):
        return self.execute(TICKSCOPE, "record", *options.split(), "--", *command, **more)

    def play(self, options, *command):
        """Records it, and sees that it prints the same and leaves the same files as without."""
        before = self.contents()
        recorded = self.record(options, *command)
        self.assertEqual(self.contents(), before)
        self.assertEqual(recorded.stdout, self.execute(*command).stdout, recorded.stderr)
        return recorded
