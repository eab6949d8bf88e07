//! Compiles C# files that have no project, as a new console project would.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tickscope_record::dotnet;

use super::tools::{Sdk, output};
use crate::failure::Failure;
use crate::print;
use crate::record::plan::Plan;
use crate::record::staging::write_files;

const ASSEMBLY: &str = "build/Program.dll";
const OPTIONS: &str = "-nologo -nostdlib -utf8output -debug:portable -optimize- -define:DEBUG;TRACE -nullable:enable -langversion:latest -warn:0";
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

/// Gives the command that runs the program. The files come first in the plan's, and the rest is the program's own.
pub fn build(plan: &Plan, sdk: &Sdk, folder: &Path) -> Result<Vec<OsString>, Failure> {
    let count = plan.command.iter().take_while(|word| dotnet::is_source(word)).count();
    let (files, rest) = plan.command.split_at(count);
    let arguments = rest.strip_prefix(&["--".into()]).unwrap_or(rest);
    for file in files {
        fs::metadata(file)
            .map_err(|error| Failure::new(format_args!("cannot read {}: {error}", file.display())))?;
    }
    let assembly = folder.join(ASSEMBLY);
    output(compiler(sdk, folder)?.args(files)).map_err(|printed| refuse(plan, &printed))?;
    Ok([&[sdk.dotnet.clone().into(), assembly.into()], arguments].concat())
}

/// For files that are in `folder`. Gives the command that runs them, or else what the compiler said.
pub fn compile<'a>(
    files: impl Iterator<Item = &'a str>,
    folder: &Path,
) -> Result<Result<Command, String>, Failure> {
    let sdk = Sdk::find(None)?;
    let mut program = Command::new(&sdk.dotnet);
    program.arg(folder.join(ASSEMBLY));
    Ok(output(compiler(&sdk, folder)?.args(files).current_dir(folder)).map(|_| program))
}

fn compiler(sdk: &Sdk, folder: &Path) -> Result<Command, Failure> {
    write_project(sdk, folder)?;
    let mut compiler = sdk.compiler();
    compiler.arg(format!("@{}", folder.join("arguments").display()));
    compiler.arg(format!("-out:{}", folder.join(ASSEMBLY).display())).arg(folder.join("Usings.cs"));
    Ok(compiler)
}

fn write_project(sdk: &Sdk, folder: &Path) -> Result<(), Failure> {
    let references: String =
        sdk.class_library().map(|path| format!("\n-reference:\"{}\"", path.display())).collect();
    let runtime = json!({"runtimeOptions": {"framework": sdk.framework(), "rollForward": "Major"}});
    let files = [
        ("arguments", format!("{OPTIONS}{references}")),
        ("Usings.cs", IMPLICIT_USINGS.map(|name| format!("global using {name};\n")).concat()),
        ("build/Program.runtimeconfig.json", runtime.to_string()),
    ];
    write_files(folder, &files)
}

fn refuse(plan: &Plan, printed: &str) -> Failure {
    for line in printed.lines() {
        print::remark(print::safe(line));
        if let Some((Some((file, number)), _)) = dotnet::compile_error(line) {
            let source = fs::read_to_string(file).unwrap_or_default();
            let quoted = source.lines().zip(1..).find(|&(_, own)| own == number).unwrap_or_default().0;
            print::remark(format_args!("{number:>6} | {}", print::safe(quoted.trim())));
        }
    }
    let trace = printed.lines().find_map(|line| error_trace(plan, line)).filter(|_| plan.has_lines);
    let written = trace.map_or(Ok(()), |trace| write_files(Path::new(""), &[(&plan.out, trace)]));
    written.err().unwrap_or_else(|| Failure::new("the program did not compile"))
}

/// A trace whose only step is the error, so that the page can show it at its line.
fn error_trace(plan: &Plan, printed: &str) -> Option<String> {
    let (place, text) = dotnet::compile_error(printed)?;
    let first_file = plan.command[0].to_string_lossy();
    let (file, line) = place.unwrap_or((&first_file, 1));
    let path = file.replace('\\', "/");
    let source = fs::read_to_string(file).ok().filter(|_| plan.embeds_source);
    let events = [
        Some(json!({"ev": "trace", "version": 2, "title": plan.title()})),
        source.map(|source| json!({"ev": "source", "path": path, "text": source})),
        Some(json!({"ev": "step", "kind": "end", "at": format!("{path}:{line}"), "text": text})),
    ];
    Some(events.into_iter().flatten().map(|event| format!("{event}\n")).collect())
}
