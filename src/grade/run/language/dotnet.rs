//! C# and VB.NET. The SDK's compilers are called directly, which needs no project and no network.

use std::io;
use std::path::{Path, PathBuf};

use super::{Adjustment, Project, Recipe, SHORT_SLEEP, SourceFile, invoke, pattern};
use crate::grade::run::language::tools::Tool;

/// The namespaces that a new project of Visual Studio's imports into every file.
const IMPORTS: [&str; 5] =
    ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Threading.Tasks"];
const VARIABLES: [(&str, &str); 5] = [
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_EnableDiagnostics", "0"),
    // This maps a file larger than our limit on files.
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_gcServer", "0"),
    ("DOTNET_gcConcurrent", "0"),
];

/// Without a console .NET cannot read single keys, clear the screen or size a window, and `My` needs Visual Studio.
pub const ADJUSTMENTS: &[Adjustment] = &[
    (
        r"(?ix-u)\b(?:System\.)?Console\.(ReadKey | Clear | Beep | Title | (?:In|Out)putEncoding
            | Cursor(?:Left|Top|Size|Visible) | (?:Window|Buffer|LargestWindow)(?:Width|Height)
            | Set(?:Cursor|Window)Position | Set(?:Window|Buffer)Size)\b",
        "ScoresheetConsole.$1",
    ),
    SHORT_SLEEP,
    (r"(?i-u)\bMy\.Computer\.FileSystem\.(SpecialDirectories)", "Microsoft.VisualBasic.FileIO.$1"),
    (r"(?i-u)\bMy\.Computer\.FileSystem\b", "Microsoft.VisualBasic.FileIO.FileSystem"),
];

pub fn is_entry(source: &SourceFile, _: &[SourceFile]) -> bool {
    pattern!(r"(?i-u)\b(void|int|task|sub|function)\s+main\b").is_match(&source.text)
}

pub fn mono(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    let program = format!("./{}.exe", project.found.entry.stem());
    let flags = [
        "-warn:0".to_owned(),
        "-codepage:utf8".to_owned(),
        format!("-out:{program}"),
        project.add_source("Keys.cs", include_str!("Keys.cs"))?,
    ];
    // Mono has no global usings. These share the first line, so that errors keep their numbers.
    let usings = implicit_usings(project, "using");
    for source in project.sources() {
        let leads = pattern!(r"\A(?s:.*#define[^\n]*\n)?").find(&source.text);
        let (leads, rest) = source.text.split_at(leads.map_or(0, |leads| leads.end()));
        let gap =
            if rest.trim_start_matches([' ', '\t']).starts_with('#') { "\n#line 1\n" } else { "" };
        // Nor has it startup hooks.
        let rest = match project.must_announce {
            true => pattern!(r"(?-u)\b(void|int|Task)\s+Main\s*\([\w\s\[\]]*\)\s*\{")
                .replace(rest, "$0 StartupHook.Initialize();"),
            false => rest.into(),
        };
        project.write(&source.name, &format!("{leads}{usings}{gap}{rest}"))?;
    }
    let sources = project.sources().map(SourceFile::argument);
    let build = invoke(&tools[0], flags.into_iter().chain(sources));
    let mut run = invoke(&tools[1], [program]);
    // Programs written on Windows name their files in any letter case.
    run.variables = vec![("MONO_IOMAP", "all".into()), ("MONO_DISABLE_SHARED_AREA", "1".into())];
    Ok(Some(Recipe { build: Some(build), run, announces: true, ..Recipe::default() }))
}

pub fn csharp(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    let flags = vec![
        "-warn:0".into(),
        project.add_source("usings.cs", &implicit_usings(project, "global using"))?,
        project.add_source("Keys.cs", include_str!("Keys.cs"))?,
    ];
    roslyn(project, &tools[0], "csc.dll", flags)
}

fn implicit_usings(project: &Project<'_>, keyword: &str) -> String {
    // An older project's `Timer` would become ambiguous.
    let has_other_timer = project.found.mentions(pattern!(r"using +System\.Timers *;"))
        && !project.found.mentions(pattern!(r"Timers\.Timer"));
    let threading = (!has_other_timer).then_some("System.Threading");
    let names = IMPORTS.into_iter().chain(threading);
    names.map(|name| format!("{keyword} {name}; ")).collect()
}

pub fn visual_basic(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    let imports = format!(
        "-imports:Microsoft.VisualBasic,System.Collections,System.Diagnostics,{}",
        IMPORTS.join(",")
    );
    let flags = [
        "-nowarn",
        "-quiet",
        "-nostdlib",
        "-optioninfer+",
        "-define:_MyType=\\\"Empty\\\"",
        &imports,
        &project.add_source("Keys.vb", include_str!("Keys.vb"))?,
    ];
    roslyn(project, &tools[0], "vbc.dll", flags.map(String::from).into())
}

fn roslyn(
    project: &Project<'_>,
    dotnet: &Tool,
    compiler: &str,
    flags: Vec<String>,
) -> io::Result<Option<Recipe>> {
    let root = dotnet.path.parent().unwrap_or(Path::new(""));
    let (Some(sdk), Some(runtime)) =
        (newest(&root.join("sdk")), newest(&root.join("shared/Microsoft.NETCore.App")))
    else {
        return Ok(None);
    };
    let pack = newest(&root.join("packs/Microsoft.NETCore.App.Ref"))
        .and_then(|pack| newest(&pack.join("ref")));
    let Some(pack) = pack else { return Ok(None) };

    let mut options = flags;
    options.extend(
        ["-nologo", "-codepage:65001", "-target:exe", "-out:program.dll"].map(String::from),
    );
    if compiler == "vbc.dll" {
        options.push(format!(
            "-vbruntime:\"{}\"",
            pack.join("Microsoft.VisualBasic.Core.dll").display()
        ));
    }
    for library in pack.read_dir()?.flatten().map(|entry| entry.path()) {
        if library.extension().is_some_and(|extension| extension == "dll") {
            options.push(format!("-r:\"{}\"", library.display()));
        }
    }
    options.extend(project.source_arguments()?.iter().map(|name| format!("\"{name}\"")));
    // The references alone are more than a Windows command line holds.
    let options = project.add_source("options.rsp", &options.join("\n"))?;
    let version = runtime.file_name().unwrap_or_default().to_string_lossy();
    let framework = serde_json::json!({"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": version}}});
    project.write("program.runtimeconfig.json", &framework.to_string())?;

    let compiler = sdk.join("Roslyn/bincore").join(compiler).into_os_string();
    let mut build = invoke(dotnet, [compiler, "-noconfig".into(), format!("@{options}").into()]);
    let mut run = invoke(dotnet, ["program.dll"]);
    build.variables = VARIABLES.map(|(name, value)| (name, value.into())).into();
    run.variables.clone_from(&build.variables);
    if project.must_announce {
        run.variables.push(("DOTNET_STARTUP_HOOKS", "program".into()));
    }
    Ok(Some(Recipe { build: Some(build), run, announces: true, ..Recipe::default() }))
}

/// The entry of `folder` whose name is the highest version.
fn newest(folder: &Path) -> Option<PathBuf> {
    let version = |entry: &std::fs::DirEntry| -> Vec<u32> {
        entry
            .file_name()
            .to_string_lossy()
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|part| part.parse().ok())
            .collect()
    };
    folder.read_dir().ok()?.flatten().max_by_key(version).map(|entry| entry.path())
}
