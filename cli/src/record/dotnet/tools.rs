//! Compiles the weaver and the recorder with the user's .NET SDK, once, and runs the weaver.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tickscope_record::dotnet::{self, OLDEST_SDK, RECORDER, SOURCES};
use walkdir::WalkDir;

use crate::failure::Failure;
use crate::print;
use crate::record::staging::write_files;

const CECIL: &str = "Mono.Cecil.dll";
const CECIL_VERSION: &str = "0.11.6";
const CECIL_VARIABLE: &str = "TICKSCOPE_CECIL";

pub struct Sdk {
    pub dotnet: PathBuf,
    folder: PathBuf,
    /// The class library that the weaver runs on.
    framework: PathBuf,
    major: u32,
}

impl Sdk {
    /// `named` is the command's own `dotnet`, if it has one.
    pub fn find(named: Option<&OsStr>) -> Result<Self, Failure> {
        let in_root = || which::which(Path::new(&env::var_os("DOTNET_ROOT")?).join("dotnet")).ok();
        let dotnet = which::which(named.unwrap_or("dotnet".as_ref())).ok().or_else(in_root);
        let list = |what| {
            dotnet
                .as_ref()
                .and_then(|program| output(Command::new(program).arg(what)).ok())
                .unwrap_or_default()
        };
        let (sdks, runtimes) = (list("--list-sdks"), list("--list-runtimes"));
        match (dotnet.clone(), dotnet::newest(&sdks, ""), dotnet::newest(&runtimes, "Microsoft.NETCore.App "))
        {
            (Some(dotnet), Some((OLDEST_SDK.., sdk, sdks)), Some((major, runtime, runtimes))) => Ok(Self {
                dotnet,
                folder: Path::new(sdks).join(sdk),
                framework: Path::new(runtimes).join(runtime),
                major,
            }),
            (_, newest, _) => {
                let found = newest.map_or("none was found".to_owned(), |(_, version, _)| {
                    format!("the newest here is {version}")
                });
                let said =
                    format!("recording needs the .NET SDK, version {OLDEST_SDK} or later, and {found}");
                Err(Failure::new(said).with_help(Some(
                    "install it and put dotnet on PATH; the game can stay on an older .NET, or on Mono",
                )))
            }
        }
    }

    /// Gives what the weaver prints.
    pub fn weave(
        &self,
        settings: &Path,
        assembly: &Path,
        into: &Path,
        is_for_mono: bool,
    ) -> Result<String, Failure> {
        let mut weaver = Command::new(&self.dotnet);
        weaver.arg(self.tools()?.join("Weaver.dll")).args([settings, assembly, into]).arg(if is_for_mono {
            "mono"
        } else {
            "dotnet"
        });
        output(&mut weaver).map_err(|why| {
            Failure::new(format_args!("cannot record {}: {}", assembly.display(), first_line(&why)))
        })
    }

    fn tools(&self) -> Result<PathBuf, Failure> {
        let mut hasher = DefaultHasher::new();
        (SOURCES, self.major).hash(&mut hasher);
        let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(dirs::cache_dir);
        let cache = cache
            .ok_or_else(|| {
                Failure::new("there is no folder for caches").with_help(Some("set XDG_CACHE_HOME to one"))
            })?
            .join("tickscope");
        let tools = cache.join(format!("weaver-{:x}", hasher.finish()));
        if !tools.exists() {
            print::remark("Building the .NET recorder. This is needed only once.");
            let unwritable =
                |error| Failure::new(format_args!("cannot write to {}: {error}", cache.display()));
            let work =
                fs::create_dir_all(&cache).and_then(|()| tempfile::tempdir_in(&cache)).map_err(unwritable)?;
            self.build(work.path())?;
            // Another run may have got there first.
            fs::rename(work.path().join("tools"), &tools)
                .or_else(|error| if tools.exists() { Ok(()) } else { Err(error) })
                .map_err(unwritable)?;
        }
        Ok(tools)
    }

    fn build(&self, work: &Path) -> Result<(), Failure> {
        let cecil = installed_cecil().map_or_else(|| self.fetch_cecil(work), Ok)?;
        let library = fs::read(&cecil)
            .map_err(|error| Failure::new(format_args!("cannot read {}: {error}", cecil.display())))?;
        let framework = self.framework();
        let switches = serde_json::json!({"System.Globalization.Invariant": true});
        let options = serde_json::json!({"runtimeOptions": {"framework": framework, "rollForward": "Major", "configProperties": switches}});
        write_files(work, SOURCES)?;
        write_files(
            &work.join("tools"),
            &[(CECIL, library), ("Weaver.runtimeconfig.json", options.to_string().into())],
        )?;
        self.compile(
            work,
            "Recorder",
            &format!("-target:library\n-out:tools/{RECORDER}.dll"),
            vec![self.folder.join("ref/netstandard.dll")],
        )?;
        self.compile(work, "Weaver", "-out:tools/Weaver.dll", self.class_library().chain([cecil]).collect())
    }

    pub fn class_library(&self) -> impl Iterator<Item = PathBuf> {
        let is_managed = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(".dll")
                && !name.contains("Native")
                && ["System.", "Microsoft.", "mscorlib.", "netstandard."]
                    .iter()
                    .any(|start| name.starts_with(start))
        };
        WalkDir::new(&self.framework)
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(is_managed)
    }

    /// For a `.runtimeconfig.json`.
    pub fn framework(&self) -> serde_json::Value {
        serde_json::json!({"name": "Microsoft.NETCore.App", "version": format!("{}.0.0-0", self.major)})
    }

    pub fn compiler(&self) -> Command {
        let mut compiler = Command::new(&self.dotnet);
        compiler.arg(self.folder.join("Roslyn/bincore/csc.dll")).arg("-noconfig");
        // Its own settings are for long builds on many cores.
        compiler.envs([("DOTNET_gcServer", "0"), ("DOTNET_TieredPGO", "0")]);
        compiler
    }

    /// With the compiler itself, which needs no project and nothing from the network.
    fn compile(
        &self,
        work: &Path,
        part: &str,
        options: &str,
        references: Vec<PathBuf>,
    ) -> Result<(), Failure> {
        let sources = SOURCES
            .iter()
            .map(|source| source.0.to_owned())
            .filter(|name| name.starts_with(part) || name.starts_with("Shared"));
        let references = references.into_iter().map(|path| format!("-reference:\"{}\"", path.display()));
        let lines: Vec<_> =
            ["-nologo -nostdlib -optimize -langversion:12 -warn:0".to_owned(), options.to_owned()]
                .into_iter()
                .chain(references)
                .chain(sources)
                .collect();
        write_files(work, &[("arguments", lines.join("\n"))])?;
        output(self.compiler().arg("@arguments").current_dir(work)).map(drop).map_err(|why| {
            Failure::new(format_args!("the .NET recorder did not build: {}", first_line(&why)))
        })
    }

    fn fetch_cecil(&self, work: &Path) -> Result<PathBuf, Failure> {
        let project = format!(
            r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net{}.0</TargetFramework><NuGetAudit>false</NuGetAudit></PropertyGroup>
  <ItemGroup><PackageDownload Include="Mono.Cecil" Version="[{CECIL_VERSION}]" /></ItemGroup>
</Project>"#,
            self.major
        );
        write_files(work, &[("Cecil.csproj", project)])?;
        let mut restore = Command::new(&self.dotnet);
        restore
            .args(["restore", "Cecil.csproj", "--packages", "packages", "--disable-build-servers"])
            .current_dir(work);
        output(&mut restore).map_err(|why| {
            let help = format!("go online once, or install Mono, or set {CECIL_VARIABLE} to the path of a {CECIL} of version 0.11");
            Failure::new(format_args!("recording needs Mono.Cecil, and NuGet did not give it: {}", first_line(&why))).with_advice(help)
        })?;
        Ok(work.join(format!("packages/mono.cecil/{CECIL_VERSION}/lib/netstandard2.0/{CECIL}")))
    }
}

/// Mono comes with one, and Debian has it as a package of its own.
fn installed_cecil() -> Option<PathBuf> {
    let mono = which::which("mono")
        .ok()
        .and_then(|program| Some(program.canonicalize().ok()?.parent()?.parent()?.to_owned()));
    let folders = mono
        .into_iter()
        .chain(["/usr".into()])
        .flat_map(|prefix| ["lib/mono/gac/Mono.Cecil", "lib/mono-cecil"].map(|own| prefix.join(own)));
    let files = folders.flat_map(WalkDir::new).flatten().map(walkdir::DirEntry::into_path);
    let mut recent =
        files.filter(|path| path.ends_with(CECIL) && !path.to_string_lossy().contains("Mono.Cecil/0.9"));
    env::var_os(CECIL_VARIABLE).and_then(|path| std::path::absolute(path).ok()).or_else(|| recent.next())
}

/// What it printed, or if it failed, why.
pub fn output(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    let [printed, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if output.status.success() { Ok(printed) } else { Err(errors + &printed) }
}

/// That which tells of an error, if any does.
fn first_line(printed: &str) -> &str {
    printed.lines().find(|line| line.contains("error")).or(printed.lines().next()).unwrap_or_default().trim()
}
