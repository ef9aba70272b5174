//! C# and VB.NET. The SDK's compilers are called directly, which needs no project and no network.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::paths::Quoting;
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

const CSHARP_COMPILER: &str = "csc.dll";
const BASIC_COMPILER: &str = "vbc.dll";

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

pub fn is_csharp_entry(source: &SourceFile, all: &[SourceFile]) -> bool {
    has_main(source, all) || has_top_level_statements(&source.text)
}

/// Such statements come straight after the `using` lines, where any other source has a declaration.
fn has_top_level_statements(source: &str) -> bool {
    let preamble =
        pattern!(r"(?m-u)^[ \t]*#(?u:.*)|\b(global +)?using +(static +)?[\w.]+ *(;|=(?u:.*))");
    let declaration = pattern!(
        r"(?-u)^(\[|([a-z]+\s+)*(namespace|class|struct|interface|enum|record|delegate)\b)"
    );
    let code = Quoting::C.code(source);
    let rest = preamble.replace_all(&code, "");
    !rest.trim().is_empty() && !declaration.is_match(rest.trim_start())
}

pub fn has_main(source: &SourceFile, _: &[SourceFile]) -> bool {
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
    let usings = implicit_usings(project, "using");
    for source in project.sources() {
        project.write(&source.name, &for_mono(&source.text, &usings, project.must_announce))?;
    }
    let sources = project.sources().map(SourceFile::argument);
    let build = invoke(&tools[0], flags.into_iter().chain(sources));
    let mut run = invoke(&tools[1], [program]);
    // Programs written on Windows name their files in any letter case.
    run.variables = vec![("MONO_IOMAP", "all".into()), ("MONO_DISABLE_SHARED_AREA", "1".into())];
    Ok(Some(Recipe { build: Some(build), run, announces: true, ..Recipe::default() }))
}

/// `source` with what newer projects get from outside: global usings, and a startup hook.
fn for_mono(source: &str, usings: &str, must_announce: bool) -> String {
    let defines = pattern!(r"\A(?s:.*#define[^\n]*\n)?").find(source);
    let (defines, rest) = source.split_at(defines.map_or(0, |defines| defines.end()));
    // The usings share a line with the code, so that errors keep their numbers. A directive cannot.
    let gap =
        if rest.trim_start_matches([' ', '\t']).starts_with('#') { "\n#line 1\n" } else { "" };
    let main = pattern!(r"(?-u)\b(void|int|Task)\s+Main\s*\([\w\s\[\]]*\)\s*\{");
    let rest = if must_announce {
        main.replace(rest, "$0 StartupHook.Initialize();")
    } else {
        rest.into()
    };
    format!("{defines}{usings}{gap}{rest}")
}

pub fn csharp(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    let flags = vec![
        "-warn:0".into(),
        project.add_source("usings.cs", &implicit_usings(project, "global using"))?,
        project.add_source("Keys.cs", include_str!("Keys.cs"))?,
    ];
    roslyn(project, &tools[0], CSHARP_COMPILER, flags)
}

fn implicit_usings(project: &Project<'_>, keyword: &str) -> String {
    // An older project's `Timer` would become ambiguous.
    let has_other_timer = project.found.mentions(pattern!(r"using +System\.Timers *;"))
        && !project.found.mentions(pattern!(r"Timers\.Timer"));
    let mut names = IMPORTS.to_vec();
    if !has_other_timer {
        names.push("System.Threading");
    }
    names.iter().map(|name| format!("{keyword} {name}; ")).collect()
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
    roslyn(project, &tools[0], BASIC_COMPILER, flags.map(String::from).into())
}

/// The recipe for one of the SDK's compilers, which gets `options` before those that both share.
fn roslyn(
    project: &Project<'_>,
    dotnet: &Tool,
    compiler: &str,
    mut options: Vec<String>,
) -> io::Result<Option<Recipe>> {
    let Some(sdk) = Sdk::beside(&dotnet.path) else {
        return Ok(None);
    };
    options.extend(
        ["-nologo", "-codepage:65001", "-target:exe", "-out:program.dll"].map(String::from),
    );
    options.extend(sdk.references(compiler)?);
    options.extend(project.source_arguments()?.iter().map(|name| format!("\"{name}\"")));
    // The references alone are more than a Windows command line holds.
    let options = project.add_source("options.rsp", &options.join("\n"))?;
    project.write("program.runtimeconfig.json", &sdk.runtime_config())?;

    let compiler = sdk.compilers.join(compiler).into_os_string();
    let mut build = invoke(dotnet, [compiler, "-noconfig".into(), format!("@{options}").into()]);
    let mut run = invoke(dotnet, ["program.dll"]);
    build.variables = VARIABLES.map(|(name, value)| (name, value.into())).into();
    run.variables.clone_from(&build.variables);
    if project.must_announce {
        run.variables.push(("DOTNET_STARTUP_HOOKS", "program".into()));
    }
    Ok(Some(Recipe { build: Some(build), run, announces: true, ..Recipe::default() }))
}

/// The folders of the newest SDK that is installed.
struct Sdk {
    compilers: PathBuf,
    runtime: PathBuf,
    /// The standard library, as a compiler needs it.
    libraries: PathBuf,
}

impl Sdk {
    /// `None` if a part is missing, as where only a runtime is installed.
    fn beside(dotnet: &Path) -> Option<Self> {
        let root = dotnet.parent().unwrap_or(Path::new(""));
        let pack = newest(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
        Some(Self {
            compilers: newest(&root.join("sdk"))?.join("Roslyn/bincore"),
            runtime: newest(&root.join("shared/Microsoft.NETCore.App"))?,
            libraries: newest(&pack.join("ref"))?,
        })
    }

    /// The options that give `compiler` the standard library.
    fn references(&self, compiler: &str) -> io::Result<Vec<String>> {
        let mut options = Vec::new();
        if compiler == BASIC_COMPILER {
            let runtime = self.libraries.join("Microsoft.VisualBasic.Core.dll");
            options.push(format!("-vbruntime:\"{}\"", runtime.display()));
        }
        for library in self.libraries.read_dir()?.flatten().map(|entry| entry.path()) {
            if library.extension().is_some_and(|extension| extension == "dll") {
                options.push(format!("-r:\"{}\"", library.display()));
            }
        }
        Ok(options)
    }

    /// The file that tells `dotnet` which runtime a program needs.
    fn runtime_config(&self) -> String {
        let version = self.runtime.file_name().unwrap_or_default().to_string_lossy();
        let framework = json!({"name": "Microsoft.NETCore.App", "version": version});
        json!({"runtimeOptions": {"framework": framework}}).to_string()
    }
}

/// The entry of `folder` whose name is the highest version.
fn newest(folder: &Path) -> Option<PathBuf> {
    let entries = folder.read_dir().ok()?.flatten();
    Some(entries.max_by_key(|entry| version(&entry.file_name().to_string_lossy()))?.path())
}

fn version(name: &str) -> Vec<u32> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}
