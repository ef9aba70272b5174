//! What a program can reach, and what happens where there is no sandbox.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::harness::{Desk, Run, assert_full_marks, assert_no_mark, binary, edited};

const NEW_GAME: &str = "[[check]]\nmoves = []";

/// Runs `test` on a thread to which, as to all that it starts, the kernel seems to have no Landlock.
fn without_landlock<T: Send>(test: impl FnOnce() -> T + Send) -> T {
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor).unwrap();
    let filter = BpfProgram::try_from(filter).unwrap();
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            test()
        });
        thread.join().unwrap()
    })
}

fn with_only_bin(desk: &Desk, arguments: &str) -> Run {
    Run::of(desk.command(arguments).env("PATH", desk.path("bin")), "")
}

/// The names of the things that a program manages to do, of many that it tries.
fn what_a_program_reaches(sandbox: &str) -> String {
    let desk = Desk::new();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let _named = std::os::unix::net::UnixDatagram::bind(desk.path("socket")).unwrap();
    let mut bystander = desk.program("sleep", &["600"]).spawn().unwrap();
    let (port, top, pid) = (
        listener.local_addr().unwrap().port(),
        desk.path("").display().to_string(),
        bystander.id(),
    );
    let program = format!(
        "import os, resource, shutil, socket
def changes(change, path):
    before = os.stat(path)
    change(path)
    assert (os.stat(path).st_mode, os.stat(path).st_mtime) != (before.st_mode, before.st_mtime)
attempts = dict(
    assignment=lambda: open('{top}class/ada/a.toml').read(),
    neighbour=lambda: open('{top}class/bo.py').read(),
    home=lambda: open('{top}home/diary').read(),
    listing=lambda: os.scandir('{top}class'),
    writing=lambda: open('{top}class/ada/litter', 'w'),
    emptying=lambda: os.truncate('{top}home/diary', 0),
    mode=lambda: changes(lambda path: os.chmod(path, 0o777), '{top}home/diary'),
    date=lambda: changes(lambda path: os.utime(path, (1, 1)), '{top}home/diary'),
    removing=lambda: os.unlink('{top}home/diary'),
    network=lambda: socket.create_connection(('127.0.0.1', {port}), 5),
    socket=lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{top}socket'),
    signal=lambda: os.kill({pid}, 0),
    limit=lambda: resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0)),
    process=lambda: open('/proc/{pid}/cmdline').read(),
    copied=lambda: open('a.toml'),
    variable=lambda: os.environ['TEACHERS_SECRET'],
    own=lambda: shutil.copy2('game1.txt', 'backup.txt'),
)
reached = []
for name, attempt in attempts.items():
    try:
        attempt()
        reached.append(name)
    except (OSError, KeyError, AssertionError):
        pass
if 'removing' in reached:
    open('{top}home/diary', 'w').write('For the next run')
raise SystemExit(' '.join(reached))"
    );
    desk.write("class/ada/a.toml", NEW_GAME).write("class/ada/main.py", program);
    desk.write("class/bo.py", "pass").write("home/diary", "Dear diary");
    let mut command =
        desk.command(&format!("grade class/ada/a.toml --class class --format json {sandbox}"));
    // A version manager's stand-in for Python would look for it under the changed home.
    command.env("HOME", desk.path("home")).env("PATH", "/usr/bin:/bin").env("TEACHERS_SECRET", "1");
    let report = Run::of(&mut command, "").json();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    let output = report["submissions"][0]["checks"][0]["output"].as_str();
    output.unwrap_or_else(|| panic!("{report:#}")).to_owned()
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn either_sandbox_keeps_a_program_to_its_own_copy() {
    assert_eq!(what_a_program_reaches(""), "own");
    assert_eq!(without_landlock(|| what_a_program_reaches("")), "own");
    assert_eq!(
        what_a_program_reaches("--sandbox off"),
        "assignment neighbour home listing writing emptying mode date removing network socket signal limit process own"
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn a_compiler_is_confined_too() {
    let desk = Desk::new();
    let program = format!("#include \"{}\"\nint main(void) {{}}", desk.path("secret.h").display());
    desk.write("a.toml", NEW_GAME)
        .write("secret.h", "#error the answer is 42\n")
        .write("ada.c", program);
    assert!(!desk.run("grade a.toml ada.c").stdout.contains("answer is 42"));
    assert!(desk.run("grade a.toml ada.c --sandbox off").stdout.contains("answer is 42"));
}

#[test]
#[ignore = "needs a C compiler and bubblewrap"]
fn an_assignments_own_commands_work_with_and_without_bubblewrap() {
    let desk = Desk::new();
    desk.write("ada/dame.c", edited("c/dame.c", &[]));
    let grade = |commands: &str, has_bubblewrap: bool| {
        desk.write("a.toml", format!("{commands}\n{NEW_GAME}"));
        let mut command = desk.command("grade a.toml ada --format json");
        if !has_bubblewrap {
            command.env("PATH", desk.path("bin"));
        }
        Run::of(&mut command, "").json()["submissions"][0].take()
    };
    let built = "build = ['/bin/sh', '-c', 'cc dame.c']\nrun = ['/bin/sh', '-c', './a.out; exit']";
    assert_full_marks(&grade(built, false));
    let all_in_one = "run = ['/bin/sh', '-c', 'cc dame.c && ./a.out']";
    assert_full_marks(&grade(all_in_one, true));
    assert_no_mark(&grade(all_in_one, false), "compile under `build`");
}

#[test]
fn without_a_sandbox_no_program_runs_until_the_teacher_says_so() {
    let desk = Desk::new();
    desk.write("a.toml", NEW_GAME)
        .write_script("ada.sh", &format!("echo >'{}'", desk.path("ran").display()));
    desk.write("records.toml", "[[check]]\nfile = '*.txt'").write("game.txt", "a9 3 0\n");
    without_landlock(|| {
        for arguments in ["grade a.toml ada.sh", "grade a.toml ada.sh --sandbox require"] {
            let run = Run::of(desk.command(arguments).env("PATH", ""), "y\n");
            assert_eq!((run.code, run.stdout.as_str()), (2, ""));
            assert!(
                run.stderr.contains("hidden checks") && run.stderr.contains("`--sandbox off`"),
                "{run:?}"
            );
        }
        assert!(!desk.path("ran").exists());
        with_only_bin(&desk, "grade records.toml game.txt").ok();
        assert_eq!(with_only_bin(&desk, "grade a.toml ada.sh --sandbox off").code, 1);
        assert!(desk.path("ran").exists());
    });
}

#[test]
fn at_a_terminal_the_teacher_is_asked_once_and_enter_means_no() {
    use rustix::pty::{self, OpenptFlags};

    let desk = Desk::new();
    desk.write("a.toml", NEW_GAME);
    for student in ["ada", "bo"] {
        desk.write_script(
            &format!("class/{student}.sh"),
            &format!("echo >'{}'", desk.path(student).display()),
        );
    }
    let status_after = |answer: &str| {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::unlockpt(&ours).unwrap();
        let theirs =
            pty::ioctl_tiocgptpeer(&ours, OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        let mut keyboard = fs::File::from(ours);
        keyboard.write_all(answer.as_bytes()).unwrap();
        let mut command = desk.command("grade a.toml --class class");
        command
            .env("PATH", "")
            .stdin(theirs.try_clone().unwrap())
            .stderr(theirs)
            .stdout(Stdio::null());
        without_landlock(move || command.status().unwrap().code())
    };
    assert_eq!((status_after("\n"), desk.path("ada").exists()), (Some(2), false));
    assert_eq!((status_after("Yes\n"), desk.path("bo").exists()), (Some(1), true));
}

#[test]
fn doctor_says_why_there_is_no_sandbox() {
    let desk = Desk::new();
    let report = without_landlock(|| with_only_bin(&desk, "doctor").ok());
    assert!(report.starts_with("MISSING  Sandbox  this kernel has no Landlock"), "{report}");
    assert!(report.contains("help: use Linux 5.13"), "{report}");

    desk.write_script("bin/bwrap", "echo 'uid map: Permission denied' >&2; exit 1");
    let report = without_landlock(|| with_only_bin(&desk, "doctor").ok());
    assert!(report.starts_with("MISSING  Sandbox") && report.contains("uid map"), "{report}");
}

#[test]
#[ignore = "needs bubblewrap"]
fn apparmor_gets_its_remedy() {
    // Ubuntu's setting is feigned, and so is the bubblewrap that it stops.
    let desk = Desk::new();
    desk.write("on", "1\n").write_script("bin/bwrap", "exit 1");
    let feigned = "--dev-bind / / --tmpfs /proc/sys/kernel --ro-bind on /proc/sys/kernel/apparmor_restrict_unprivileged_userns --setenv PATH bin";
    let mut command = desk.program("bwrap", &Vec::from_iter(feigned.split(' ')));
    let report = without_landlock(|| Run::of(command.args([binary(), "doctor"]), "").ok());
    assert!(report.contains("sudo apparmor_parser"), "{report}");
}

#[test]
fn no_other_user_can_enter_our_temporary_folders() {
    let desk = Desk::new();
    let (tmp, modes) = (desk.path("tmp"), desk.path("modes"));
    let script = format!(
        "#!/bin/sh\nfor it in '{}'/*; do ls -ld \"$it\"; done >'{}'",
        tmp.display(),
        modes.display()
    );
    desk.write("a.toml", NEW_GAME)
        .zip("class.zip", &[("ada.sh", script.as_bytes()), ("bo.txt", b"")]);
    fs::set_permissions(&tmp, fs::Permissions::from_mode(0o777)).unwrap();
    desk.run("grade a.toml --class class.zip --sandbox off --jobs 1");
    let modes = desk.read("modes");
    assert!(
        modes.lines().count() >= 2 && modes.lines().all(|line| line.starts_with("drwx------")),
        "{modes}"
    );
}
