//! How long `grade aqa` takes, against the same program given the same input from files.
//!
//! A first run of the grader records each game's start and keys through a wrapper. The baseline then
//! builds the program once and runs it on each recording, with its output going to a file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const BINARY: &str = env!("CARGO_BIN_EXE_scoresheet");
const ROUNDS: usize = 5;

/// Logs every line that the program reads, beside a copy of its saves.
const RECORDER: &str = "
import builtins, glob, io, os
folder = f'{RECORDINGS}/{len(os.listdir(RECORDINGS)):04}'
os.mkdir(folder)
for save in glob.glob('*.txt'):
    # `open` would be led back to the save of that name in the run's own folder.
    io.FileIO(f'{folder}/{save}', 'w').write(io.FileIO(save).read())
keys = open(folder + '/keys', 'w', buffering=1)
def input(prompt):
    line = builtins.input(prompt)
    print(line, file=keys)
    return line
";

fn words(line: &str) -> Command {
    let words = shlex::split(line).expect("a command line");
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stderr(Stdio::null());
    command
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn grade(submission: &Path, sandbox: &str) {
    let mut grader = Command::new(BINARY);
    let graded = grader
        .args(["grade", "aqa", "--jobs", "1", "--sandbox", sandbox])
        .arg(submission)
        .output()
        .expect("the binary runs");
    assert!(graded.status.success(), "{graded:?}");
}

fn record(programs: &Path, scratch: &Path) -> std::io::Result<Vec<PathBuf>> {
    let (recordings, recorder) = (scratch.join("recordings"), scratch.join("recorder.py"));
    fs::create_dir(&recordings)?;
    let program = fs::read_to_string(programs.join("python/dame.py"))?;
    fs::write(&recorder, format!("RECORDINGS = {recordings:?}\n{RECORDER}\n{program}"))?;
    grade(&recorder, "off");
    recordings.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

fn print_row(name: &str, [files, open, sandboxed]: [f64; 3]) {
    println!(
        "{name:8}{files:>10.2} s{open:>11.2} s {:>5.2}x{sandboxed:>11.2} s {:>5.2}x",
        open / files,
        sandboxed / files
    );
}

fn main() -> std::io::Result<()> {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/submissions/dame");
    let scratch = tempfile::tempdir()?;
    let recordings = record(&programs, scratch.path())?;
    let answers: usize = recordings
        .iter()
        .map(|folder| {
            fs::read_to_string(folder.join("keys")).map_or(0, |keys| keys.lines().count())
        })
        .sum();
    println!("{} runs, {answers} answers; medians of {ROUNDS} rounds", recordings.len());

    // The interpreter itself, not a version manager's slow stand-in.
    let python = String::from_utf8_lossy(
        &words("python3 -c 'import sys; print(sys.executable)'").output()?.stdout,
    )
    .trim()
    .to_owned();
    let (from, to) = (programs.display(), scratch.path().display());
    // The Java program's reader loses typed-ahead input, so its baseline gets one that does not.
    let helper = "package game; class Console { static final java.util.Scanner IN = new java.util.Scanner(System.in);
        static String ask(String question) { System.out.print(question); return IN.nextLine(); } }";
    fs::write(scratch.path().join("Console.java"), helper)?;
    let pascal = fs::read_to_string(programs.join("pascal/Dame.dpr"))?
        .replace("{$R *.res}", "")
        .replace("System.SysUtils", "SysUtils");
    // At the end of their input these two would ask for ever.
    let csharp = fs::read_to_string(programs.join("csharp/Program.cs"))?.replace(
        "return Console.ReadLine();",
        "if (Console.In.Peek() < 0) Environment.Exit(0); return Console.ReadLine();",
    );
    fs::write(scratch.path().join("Program.cs"), csharp)?;
    fs::write(
        scratch.path().join("dame.pas"),
        pascal.replace("  ReadLn(Result);", "  if Eof then Halt;\n  ReadLn(Result);"),
    )?;
    let languages = [
        ("python", "true".to_owned(), format!("'{python}' '{from}/python/dame.py'")),
        (
            "java",
            format!("javac -d '{to}' '{from}/java/Dame.java' '{to}/Console.java'"),
            format!("java -cp '{to}' game.Dame"),
        ),
        (
            "csharp",
            format!("mcs '-out:{to}/dame.exe' '{to}/Program.cs'"),
            format!("mono '{to}/dame.exe'"),
        ),
        ("pascal", format!("fpc -Mdelphi '{to}/dame.pas'"), format!("'{to}/dame'")),
        ("c", format!("cc -o '{to}/dame' '{from}/c/dame.c'"), format!("'{to}/dame'")),
    ];
    println!("{:8}{:>12}{:>20}{:>20}", "", "from files", "grade, no sandbox", "grade, sandbox");
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut class = [0.0; 3];
    for (language, build, run) in languages {
        if !chosen.is_empty() && !chosen.iter().any(|name| name == language) {
            continue;
        }
        let baseline = || {
            assert!(
                words(&build).stdout(Stdio::null()).status().is_ok_and(|status| status.success()),
                "{build}"
            );
            for folder in &recordings {
                let (keys, output) =
                    (File::open(folder.join("keys")), File::create(folder.join("output")));
                words(&run)
                    .current_dir(folder)
                    .stdin(keys.expect("keys"))
                    .stdout(output.expect("output"))
                    .status()
                    .expect("it runs");
            }
        };
        let submission = programs.join(language);
        let rounds: Vec<[Duration; 3]> = (0..ROUNDS)
            .map(|_| {
                [
                    timed(baseline),
                    timed(|| grade(&submission, "off")),
                    timed(|| grade(&submission, "require")),
                ]
            })
            .collect();
        let medians = [0, 1, 2].map(|column| {
            let mut times: Vec<Duration> = rounds.iter().map(|round| round[column]).collect();
            times.sort();
            times[ROUNDS / 2].as_secs_f64()
        });
        print_row(language, medians);
        class = [0, 1, 2].map(|column| class[column] + medians[column]);
    }
    print_row("all", class);
    Ok(())
}
