//! Follows a failure's reproduction to the letter, as a student would.

use serde_json::Value;

use super::harness::{Desk, Run};

/// What `program` prints, and the files that it leaves, when it is set up and typed at as `repro` says.
fn replay(program: &str, repro: &Value) -> (Run, Vec<String>) {
    let (desk, text) = (Desk::new(), |key: &str| repro[key].as_str().unwrap());
    for number in 1..=4 {
        let name = format!("game{number}.txt");
        desk.write(
            &name,
            std::fs::read(crate::common::project(&format!("fixtures/{name}"))).unwrap(),
        );
    }
    let setup = regex::Regex::new(
        r"^(?:start a new game|load ([^,]+))(?:, once `.*` has written it as ([^,]+))?",
    )
    .unwrap();
    let setup = setup.captures(text("setup")).unwrap();
    if let Some(file) = setup.get(2) {
        desk.run(&format!("new --start '{}' --to aqa -o {} --force", text("start"), file.as_str()))
            .ok();
    }
    let mut typed = setup.get(1).map_or("N\n".to_owned(), |name| format!("Y\n{}\n", name.as_str()));
    for key in repro["keys"].as_array().unwrap() {
        typed += &format!("{}\n", key.as_str().unwrap());
    }
    let run = Run::of(&mut desk.program("python3", &["-c", program]), typed);
    (run, desk.files().iter().map(|name| desk.read(name)).collect())
}

/// Asserts that the check's reproduction tells `faulty` from `right`, which differs from it only by the fault.
#[track_caller]
pub fn assert_shows_the_fault(check: &Value, faulty: &str, right: &str) {
    let [(faulty, faulty_files), (right, right_files)] =
        [faulty, right].map(|program| replay(program, &check["repro"]));
    if check["status"] == "crashed" {
        let exception = check["output"].as_str().unwrap().lines().last().unwrap();
        assert!(
            faulty.stderr.contains(exception) && !right.stderr.contains(exception),
            "{check:#}\n{faulty:?}"
        );
    } else {
        assert!(
            faulty.stdout != right.stdout || faulty_files != right_files,
            "{check:#}\n{faulty:?}"
        );
    }
}
