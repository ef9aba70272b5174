//! The one table of languages.

use super::paths::Quoting;
use super::{Language, SHORT_SLEEP, Toolchain, c, dotnet, java, native, python};
use crate::grade::run::process::Wiring;

const fn by_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    if cfg!(windows) {
        windows
    } else if cfg!(target_os = "macos") {
        macos
    } else {
        linux
    }
}

const GET_PYTHON: &str = "get it from https://www.python.org/downloads";
const GET_JDK: &str = "get one from https://adoptium.net";
const GET_MONO: &str = "get it from https://www.mono-project.com, and add its `bin` folder to PATH";
const GET_DOTNET: &str = "get it from https://dotnet.microsoft.com/download";
const GET_PASCAL: &str = "get it from https://www.freepascal.org";
const GET_CLANG: &str = "run `xcode-select --install`";
const GET_MINGW: &str = "get GCC from https://www.mingw-w64.org, and add its `bin` folder to PATH";

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "Python",
        extensions: &["py", "pyw"],
        signature: r"(?ms)^def [[:word:]]+ *\(.*[^[:word:]]input *\(",
        is_entry: python::is_entry,
        links_by_type: false,
        adjustments: &[],
        quoting: Quoting::Python,
        sample: Some(("main.py", "print('ready')")),
        wiring: Wiring::Pipes,
        toolchains: &[Toolchain {
            needs: &[&["python3", "python", "py"]],
            package: "Python 3 (`python3`)",
            remedy: by_system("run `sudo apt install python3`", GET_PYTHON, GET_PYTHON),
            recipe: python::recipe,
        }],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        signature: r"static +void +main *\( *String",
        is_entry: java::is_entry,
        links_by_type: true,
        adjustments: &[SHORT_SLEEP],
        quoting: Quoting::C,
        sample: Some((
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(\"ready\"); } }",
        )),
        wiring: Wiring::Pipes,
        toolchains: &[Toolchain {
            needs: &[&["javac"]],
            package: "a JDK (`javac` and `java`)",
            remedy: by_system("run `sudo apt install default-jdk-headless`", GET_JDK, GET_JDK),
            recipe: java::recipe,
        }],
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        signature: r"static +(void|int) +Main *\(",
        is_entry: dotnet::is_csharp_entry,
        links_by_type: true,
        adjustments: dotnet::ADJUSTMENTS,
        quoting: Quoting::C,
        sample: Some((
            "Main.cs",
            "class P { static void Main() { System.Console.WriteLine(\"ready\"); } }",
        )),
        wiring: Wiring::Pipes,
        // Mono builds and starts faster; the SDK knows the newer language.
        toolchains: &[
            Toolchain {
                needs: &[&["mcs"], &["mono"]],
                package: "Mono (`mcs` and `mono`)",
                remedy: by_system("run `sudo apt install mono-mcs`", GET_MONO, GET_MONO),
                recipe: dotnet::mono,
            },
            Toolchain {
                needs: &[&["dotnet"]],
                package: "the .NET SDK (`dotnet`)",
                remedy: GET_DOTNET,
                recipe: dotnet::csharp,
            },
        ],
    },
    Language {
        name: "VB.NET",
        extensions: &["vb"],
        signature: r"(?m)^[ \t]*(Public )?Sub Main *\(",
        is_entry: dotnet::has_main,
        links_by_type: true,
        adjustments: dotnet::ADJUSTMENTS,
        quoting: Quoting::Basic,
        sample: Some((
            "Main.vb",
            "Module P\nSub Main()\nConsole.WriteLine(\"ready\")\nEnd Sub\nEnd Module",
        )),
        wiring: Wiring::Pipes,
        toolchains: &[Toolchain {
            needs: &[&["dotnet"]],
            package: "the .NET SDK (`dotnet`)",
            remedy: GET_DOTNET,
            recipe: dotnet::visual_basic,
        }],
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "dpr", "lpr", "pp"],
        signature: r"(?m)^(?i-u:program) +[[:word:]]+ *;",
        is_entry: native::is_pascal_entry,
        links_by_type: false,
        adjustments: native::PASCAL_ADJUSTMENTS,
        quoting: Quoting::Pascal,
        sample: Some(("main.pas", "program P; uses SysUtils; begin WriteLn('ready') end.")),
        wiring: Wiring::Terminal,
        toolchains: &[Toolchain {
            needs: &[&["fpc"]],
            package: "Free Pascal (`fpc`)",
            remedy: by_system(
                "run `sudo apt install fp-compiler fp-units-rtl`",
                GET_PASCAL,
                GET_PASCAL,
            ),
            recipe: native::pascal,
        }],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        signature: r"(?ms)^#include *<(iostream|bits/stdc\+\+\.h)>.*\bmain *\(",
        is_entry: c::is_entry,
        links_by_type: false,
        // Only Microsoft's compiler takes this.
        adjustments: &[(r"(?-u)\bvoid(\s+main\s*\()", "int$1")],
        quoting: Quoting::C,
        sample: Some(("main.cpp", "#include <iostream>\nint main() { std::cout << \"ready\"; }")),
        wiring: Wiring::Terminal,
        toolchains: &[Toolchain {
            needs: &[&["c++", "g++", "clang++"]],
            package: "a C++ compiler (`c++`)",
            remedy: by_system("run `sudo apt install g++`", GET_CLANG, GET_MINGW),
            recipe: |project, tools| c::recipe(project, tools, &c::CPP),
        }],
    },
    Language {
        name: "C",
        extensions: &["c"],
        signature: r"(?m)^int\s+main *\(",
        is_entry: c::is_entry,
        links_by_type: false,
        adjustments: &[],
        quoting: Quoting::C,
        sample: Some((
            "main.c",
            "#include <stdio.h>\nint main(void) { puts(\"ready\"); return 0; }",
        )),
        wiring: Wiring::Terminal,
        toolchains: &[Toolchain {
            needs: &[&["cc", "gcc", "clang"]],
            package: "a C compiler (`cc`)",
            remedy: by_system("run `sudo apt install gcc libc6-dev`", GET_CLANG, GET_MINGW),
            recipe: |project, tools| c::recipe(project, tools, &c::C),
        }],
    },
];

/// A file that runs as it is. Looked for only when there is no source.
pub const READY_MADE: Language = Language {
    name: "executable",
    extensions: &[],
    signature: "",
    is_entry: |_, _| true,
    links_by_type: false,
    adjustments: &[],
    quoting: Quoting::C,
    sample: None,
    wiring: Wiring::Terminal,
    toolchains: &[Toolchain { needs: &[], package: "", remedy: "", recipe: native::ready_made }],
};
