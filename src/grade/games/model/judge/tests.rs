use super::*;
use crate::grade::dialogue::{Breach, Stop};

/// A run whose screens have `/` between them. It has crashed if the last is `!`.
fn run(screens: &str) -> Run {
    let screens = Vec::from_iter(screens.split(" / ").map(|screen| screen.replace("; ", "\n")));
    let keys = vec!["go".to_owned(); screens.len() - 1];
    let stop = screens
        .last()
        .is_some_and(|it| it == "!")
        .then(|| Stop::broke(Breach::ExitStatus(1), None, ""));
    let end = match screens.last() {
        _ if stop.is_some() => End::Crashes,
        Some(last) if last.ends_with('?') => End::Waits,
        _ => End::Finishes,
    };
    Run { keys, screens, end, stop }
}

const STARTER: &str =
    "Score 0; x.; Move? / Score 5; .x; Move? / Bad move; Score 5; .x; Move? / Where?";
const MODEL: &str = "Score 0; x.; Move? / Score 5; .x; Move? / Undone; Score 0; x.; Move?";

/// The weightiest difference between two runs, as the name of its kind.
fn judged(model: &str, student: &str) -> String {
    let starter = run(STARTER);
    let lexicon = Lexicon::new(&[], [&starter].into_iter(), "");
    let (script, starter) =
        (Script::new(run(model), 0, &lexicon), Script::new(starter, 0, &lexicon));
    let mut wording = Wording::default();
    wording.learn(&script);
    let judge =
        Judge { lexicon: &lexicon, wording: &wording, script: &script, starter: Some(&starter) };
    let findings = judge.compare(&Played::in_step(run(student)));
    let kind = findings.weightiest().map_or(String::new(), |it| format!("{:?}", it.kind));
    kind.split('(').next().unwrap().to_owned()
}

fn last_screen(screen: &str) -> String {
    judged(MODEL, &MODEL.replace("Undone; Score 0; x.; Move?", screen))
}

#[test]
fn wording_spacing_and_extra_lines_are_free() {
    for screen in [
        "Taken back!; SCORE:0; x .; Move, or undo?",
        "Score 5; .x; going back; -----; Score 0; x.; debug; Move?",
        "Undone; Your score is 0; x.; Move?",
    ] {
        assert_eq!(last_screen(screen), "", "{screen}");
    }
}

#[test]
fn the_state_must_agree() {
    assert_eq!(last_screen("Undone; Score 5; .x; Move?"), "OtherState");
    assert_eq!(last_screen("Undone; Score 0; .x; Move?"), "OtherState");
    assert_eq!(last_screen("Undone; Score 0; x."), "Ends");
    assert_eq!(last_screen("!"), "Crashes");
}

#[test]
fn what_may_be_allowed_is_no_fault() {
    assert_eq!(last_screen("Score 0; x.; Move?"), "Silent");
    assert_eq!(last_screen("Undone; x.; Move?"), "Lacks");
    assert_eq!(last_screen("Undone; Bad move; Score 0; x.; Move?"), "Surplus");
    assert_eq!(last_screen("Score 5; .x; Are you sure?"), "OtherQuestion");
}

#[test]
fn the_numbers_in_new_wording_must_agree() {
    let with = |counts: [&str; 2]| {
        format!("Score 0; {}; Move? / Score 5; {}; Move?", counts[0], counts[1])
    };
    let model = with(["Moves made: 0", "Moves made: 1"]);
    assert_eq!(judged(&model, &with(["0 so far", "1 so far"])), "");
    assert_eq!(judged(&model, &with(["1 so far", "2 so far"])), "OtherFigures");
    assert_eq!(judged(&model, &with(["Hello", "Hello"])), "OtherFigures");
}

#[test]
fn an_answer_that_the_model_refuses_must_change_nothing() {
    let with = |screen: &str| format!("Score 0; x.; Move? / Where? / {screen}");
    let model = with("From 1 to 2 only; Where?");
    assert_eq!(judged(&model, &with("No good; Score 0; x.; Where?")), "");
    assert_eq!(judged(&model, &with("No good, try again?")), "");
    assert_eq!(judged(&model, &with("No good; Score 0; x.; Move?")), "OtherQuestion");
    assert_eq!(judged(&model, &with("Oops; Score 5; .x; Move?")), "OtherState");
}
