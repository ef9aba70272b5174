//! `scoresheet doctor`.

use super::harness::{Desk, Run};

const SUBJECTS: [&str; 8] = ["Sandbox", "Python", "Java", "C#", "VB.NET", "Pascal", "C++", "C"];

fn with_only_bin(desk: &Desk, arguments: &str) -> Run {
    Run::of(desk.command(arguments).env("PATH", desk.path("bin")), "")
}

#[test]
fn each_lack_has_a_remedy() {
    let report = with_only_bin(&Desk::new(), "doctor").ok();
    let entries: Vec<&str> = report.split("MISSING  ").skip(1).collect();
    // Linux may have a sandbox with nothing installed.
    for subject in &SUBJECTS[usize::from(cfg!(target_os = "linux"))..] {
        let is_about = |entry: &&&str| entry.starts_with(&format!("{subject} "));
        assert!(entries.iter().find(is_about).expect(&report).contains("help: "));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_installed_but_does_not_work_is_told_apart() {
    let desk = Desk::new();
    desk.write_script("bin/cc", "echo 'cc1 is gone' >&2; exit 1");
    let report = with_only_bin(&desk, "doctor").ok();
    assert!(report.contains("BROKEN   C ") && report.contains("cc1 is gone"), "{report}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs every language"]
fn a_complete_machine_is_well_without_bubblewrap() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("bin")).unwrap();
    for tool in ["python3", "javac", "mcs", "mono", "dotnet", "fpc", "c++", "cc"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), desk.path("bin").join(tool))
            .unwrap();
    }
    let report = with_only_bin(&desk, "doctor").ok();
    for subject in SUBJECTS {
        assert!(report.contains(&format!("ok       {subject} ")), "{report}");
    }
    assert!(report.contains("Sandbox  Landlock"), "{report}");
}
