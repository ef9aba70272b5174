//! `scoresheet doctor`.

use super::harness::{Desk, Run};

const SUBJECTS: [&str; 8] = [
    "Sandbox", "Python", "Java", "C#", "VB.NET", "Pascal", "C++", "C",
];

fn with_only_bin(desk: &Desk, arguments: &str) -> Run {
    Run::of(desk.command(arguments).env("PATH", desk.path("bin")), "")
}

#[test]
fn each_lack_has_a_remedy() {
    let report = with_only_bin(&Desk::new(), "doctor").ok();
    let entries: Vec<&str> = report.split("MISSING  ").skip(1).collect();
    for subject in SUBJECTS {
        let is_about = |entry: &&&str| entry.starts_with(&format!("{subject} "));
        assert!(
            entries
                .iter()
                .find(is_about)
                .expect(&report)
                .contains("help: ")
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_installed_but_does_not_work_is_told_apart() {
    let desk = Desk::new();
    for (name, says) in [
        ("cc", "cc1 is gone"),
        ("bwrap", "uid map: Permission denied"),
    ] {
        let name = format!("bin/{name}");
        desk.write(&name, format!("#!/bin/sh\necho '{says}' >&2; exit 1\n"));
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(desk.path(&name), executable).unwrap();
    }
    let report = with_only_bin(&desk, "doctor").ok();
    assert!(
        report.contains("BROKEN   C ") && report.contains("cc1 is gone"),
        "{report}"
    );
    assert!(report.contains("MISSING  Sandbox  uid map"), "{report}");

    desk.write("ada.py", "");
    let warning = with_only_bin(&desk, "grade aqa ada.py").stderr;
    assert!(
        warning.contains("hidden checks") && warning.contains("\nhelp: "),
        "{warning}"
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs every language and bubblewrap"]
fn a_complete_machine_is_well_and_apparmor_gets_its_remedy() {
    let desk = Desk::new();
    let report = desk.run("doctor").ok();
    for subject in SUBJECTS {
        assert!(report.contains(&format!("ok       {subject} ")), "{report}");
    }

    // Ubuntu's setting is feigned, and `false` stands for the bubblewrap that it stops.
    desk.write("on", "1\n").write("bin/.keep", "");
    std::fs::copy(which::which("false").unwrap(), desk.path("bin/bwrap")).unwrap();
    let feigned = "--dev-bind / / --tmpfs /proc/sys/kernel --ro-bind on /proc/sys/kernel/apparmor_restrict_unprivileged_userns --setenv PATH bin";
    let mut command = desk.program("bwrap", &Vec::from_iter(feigned.split(' ')));
    let report = Run::of(command.args([crate::common::binary(), "doctor"]), "").ok();
    assert!(report.contains("sudo apparmor_parser"), "{report}");
}
