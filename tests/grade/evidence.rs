//! What a mark in Dame may rest on: what was seen to work, what was seen to fail, and no guess.

use serde_json::{Value, json};

use super::harness::{
    Desk, Patches, RIGHT_PROGRAM, assert_fails, assert_full_marks, failures, patched,
};

const PIECE: &str = "Which piece do you want to move? ";
const IS_LISTED: &str = "        if any(move[0]";

/// The solutions `names` in one program, with further `edits`.
fn program(names: &[&str], edits: &[(&str, &str)]) -> String {
    patched(&Patches::read("solutions").combine(names).unwrap(), edits)
}

fn graded(exercises: &str, program: &str) -> Value {
    let desk = Desk::new();
    desk.write("ada.py", program);
    desk.grade(&format!("{exercises} ada.py")).remove("ada").unwrap()
}

fn scores(submission: &Value) -> Value {
    submission["exercises"].as_array().unwrap().iter().map(|it| it["score"].clone()).collect()
}

#[test]
#[ignore = "needs Python"]
fn keys_are_found_by_what_they_do() {
    let saves = format!(
        "        if piece == 'f':\n            save('out.txt', side)\n            continue\n{IS_LISTED}"
    );
    let hinted = [(PIECE, "Piece to move [f = put the game in a file]: "), (IS_LISTED, &saves)];
    assert_full_marks(&graded("save", &program(&["saver"], &hinted)));

    // This key is put together as the program runs, so only the question has it.
    let hinted = [(
        "move? \")\n        if piece == 'skip'",
        "move? (oder 'aussetzen') \")\n        if piece == 'aus' + 'setzen'",
    )];
    assert_full_marks(&graded("skip", &program(&["skip-by-word"], &hinted)));
    assert_full_marks(&graded("skip", &program(&["skip-by-word"], &[("'skip'", "'nap'")])));

    let logs = [(
        "        side = other(side)",
        "        print(move, file=open('log.txt', 'a'))\n        side = other(side)",
    )];
    assert_eq!(scores(&graded("skip,save", &program(&["skip-by-word"], &logs))), json!([5, null]));
}

#[test]
#[ignore = "needs Python"]
fn a_question_that_changes_nothing_gets_any_answer() {
    let questions = [
        ("    side = load()", "    input('Favourite colour? ')\n    side = load()"),
        (
            "def crown(side: str, piece: str) -> None:",
            "def crown(side: str, piece: str) -> None:\n    input('Enjoying it? (y/n) ')",
        ),
    ];
    assert_eq!(
        scores(&graded("skip,capture,computer", &program(&["capture"], &questions))),
        json!([0, 5, 0])
    );
}

#[test]
#[ignore = "needs Python"]
fn a_refusal_is_no_fault_where_the_list_of_moves_cannot_be_read() {
    let lists_letters = ("row, \" , \", column)", "row, \" , \", 'ABCDEFGH'[column])");
    let takes_letters = ("int(column))", "list('ABCDEFGH').index(column))");
    let lettered = graded("skip", &program(&["skip-by-word"], &[lists_letters, takes_letters]));
    assert_eq!(scores(&lettered), json!([null]));

    let broken = graded("skip", &program(&["skip-by-word"], &[takes_letters]));
    assert_fails(&broken, "failed", "the program refuses it");
}

#[test]
#[ignore = "needs Python"]
fn a_move_may_be_typed_in_other_ways() {
    let by_number = r"
def choose(side, moves):
    while (number := input('Number: ')) not in [str(place + 1) for place in range(len(moves))]:
        print('No such move')
    return moves[int(number) - 1]
";
    let each_by_itself = r"
def ask(question, allowed):
    while (answer := input(question)) not in [str(number) for number in allowed]:
        question = question[0] * 3 + ', again: '
    return int(answer)
def choose_square(piece, moves):
    row = ask('Row: ', [move[1] for move in moves if move[0] == piece])
    column = ask('Column: ', [move[2] for move in moves if move[:2] == (piece, row)])
    return next(move for move in moves if move[:3] == (piece, row, column))
";
    for way in [by_number, each_by_itself] {
        let edit = [("def main()", &*format!("{way}\ndef main()"))];
        assert_full_marks(&graded("aqa", &patched(RIGHT_PROGRAM, &edit)));
    }
}

#[test]
#[ignore = "needs Python"]
fn an_unsure_exercise_has_no_mark_and_the_others_keep_theirs() {
    let desk = Desk::new();
    let riddle = "        if piece == 'skip':\n            while input('6 times 7? ') != str(6 * 7):\n                pass\n            return None\n";
    desk.write("ada.py", program(&["capture"], &[(IS_LISTED, &format!("{riddle}{IS_LISTED}"))]));
    let ada = &desk.grade("skip,capture ada.py")["ada"];
    assert_eq!(
        [&ada["score"], &scores(ada), &ada["exercises"][0]["attempted"]],
        [&json!(null), &json!([null, 5]), &json!(null)]
    );
    let check = failures(ada)[0];
    let reason = check["message"].as_str().unwrap();
    assert!(check["status"] == "unsure" && check["points"].is_null(), "{check:#}");
    assert!(reason.contains("typed `skip`") && reason.contains("| 6 times 7?"), "{reason}");

    let run = desk.run("grade skip,capture ada.py --out-dir marked --format csv");
    assert!(run.code == 2 && run.stdout.contains("\nada,,10,,5,,,,2,"), "{run:?}");
    let page = std::fs::read_to_string(desk.path("marked/students/ada/feedback.html")).unwrap();
    assert!(
        ["This is not a zero", "For your teacher to mark", "5/5"]
            .iter()
            .all(|it| page.contains(it))
    );
}

#[test]
#[ignore = "needs Python"]
fn a_crash_where_an_exercise_should_act_is_an_attempt_and_costs_no_other_exercise() {
    for fault in ["entry(piece)[:2] = home_squares(side)[4]", "entry(piece)[:2] = -1, -1"] {
        let edit = [("= free[0]", &*format!("= free[0]\n    else:\n        {fault}"))];
        let ada = graded("skip,next-row", &program(&["skip-by-word"], &edit));
        assert_eq!(
            [&scores(&ada), &ada["exercises"][1]["attempted"]],
            [&json!([5, 1]), &json!(true)],
            "{ada:#}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_key_that_only_crashes_belongs_to_no_exercise_by_its_name() {
    let crashes = format!("        if piece == 'skip':\n            1 / 0\n{IS_LISTED}");
    let ada = graded("skip,save,capture", &program(&["capture"], &[(IS_LISTED, &crashes)]));
    assert_eq!(scores(&ada), json!([null, null, 5]));
    assert_is_unsure(&ada, "ZeroDivisionError");
}

#[test]
#[ignore = "needs Python"]
fn an_assignment_may_say_which_exercise_a_crashing_key_belongs_to() {
    let desk = Desk::new();
    let skip = desk.run("grade skip --print").ok();
    desk.write("own.toml", format!("{skip}\n[prompts]\nskip = 'miss this go'\n"));
    desk.write("ada.py", program(&["skip-by-question"], &[("== 'yes':", "== 'yes' and 1 / 0:")]));
    assert_fails(&desk.grade("own.toml ada.py")["ada"], "crashed", "ZeroDivisionError");
}

#[test]
#[ignore = "needs Python"]
fn a_key_that_makes_bs_turn_crash_is_an_attempt_at_a_computer_in_any_words() {
    let edits = [
        ("How many players, 1 or 2? ", "Wie viele (1/2)? "),
        ("make(side, all_moves(side)[-1])", "show_board(); 1 / 0"),
    ];
    let ada = graded("computer", &program(&["computer-on-request"], &edits));
    assert_eq!(ada["exercises"][0]["attempted"], true);
    assert_fails(&ada, "crashed", "ZeroDivisionError");
}

#[test]
#[ignore = "needs Python"]
fn a_rare_question_that_refuses_our_guess_gets_the_programs_own_words() {
    let crown = "def crown(side: str, piece: str) -> None:";
    let asks = format!(
        "{crown}\n    while input('Are you enjoying it? ') not in ('yep', 'nope'):\n        pass"
    );

    assert_full_marks(&graded("capture", &program(&["capture"], &[(crown, &asks)])));
}

#[test]
#[ignore = "needs Python"]
fn a_fault_that_needs_an_exercises_move_belongs_to_that_exercise() {
    // A dame that has gone to the next row is never listed again, unless it was loaded there.
    let edits = [
        (
            "= free[0]",
            "= free[0]\n        if 0 < free[0][0] < 7:\n            lost.append(piece.upper())",
        ),
        (
            "if sides[side][number][0] >= 0:",
            "if sides[side][number][0] >= 0 and name_of(side, number) not in lost:",
        ),
        ("def other(", "lost = []\ndef other("),
    ];
    let ada = graded("skip,next-row", &program(&["skip-by-word", "next-row"], &edits));
    assert!(scores(&ada)[0] == 5 && scores(&ada)[1].as_u64() < Some(5), "{ada:#}");
}

#[test]
#[ignore = "needs Python"]
fn something_new_in_an_exercises_place_is_not_called_unattempted() {
    let edit =
        [("= free[0]", "= free[0]\n    else:\n        print('Looking for room further up')")];
    let ada = graded("next-row,capture", &patched(RIGHT_PROGRAM, &edit));
    assert_eq!(scores(&ada), json!([null, 0]));
    assert_is_unsure(&ada, "Looking for room");
}

#[test]
#[ignore = "needs Python"]
fn a_side_that_begins_without_a_move_need_not_be_named() {
    for names in [&["capture"][..], &["capture", "random-first", "teleport-by-question"]] {
        let unnamed = program(names, &[("Next Player: ", "Over to")]);
        assert_full_marks(&graded("capture", &unnamed.replace("Teleport a dame", "Warp one")));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_teleport_is_not_missed_where_chance_has_given_the_turn_to_a_side_without_one() {
    let unnamed =
        [("Next Player: ", "Over to"), (" lost this game as they cannot make a move", "!")];
    let desk = Desk::new();
    desk.write("ada.py", program(&["random-first", "teleport-by-question"], &unnamed));
    // Neither side has a move, and only a has a dame to teleport.
    let check = "[[check]]\nstart = 'A1 7 0, b1 0 1, dames 1 0'\nmoves = []\n";
    desk.write(
        "own.toml",
        format!("rules = 'teleport'\nother-exercises = true\n{}", check.repeat(8)),
    );
    assert_full_marks(&desk.grade("own.toml ada.py")["ada"]);
}

#[test]
#[ignore = "needs Python"]
fn a_board_editor_is_left_to_the_teacher_with_its_dialogue() {
    let ada = graded("custom-game,skip", &program(&["board-editor", "skip-by-word"], &[]));
    assert_eq!(scores(&ada), json!([null, 5]));
    assert_is_unsure(&ada, "How many pieces does player a have?");
}

#[test]
#[ignore = "needs Python"]
fn part_of_an_exercise_earns_only_its_part() {
    let always_b =
        patched(RIGHT_PROGRAM, &[("            return \"a\"", "            return \"b\"")]);
    let ada = graded("random-first", &always_b);
    assert_eq!(ada["score"], 1);
    assert_fails(&ada, "failed", "b started all of 20");
    let takes_its_own = [("print(\"jumped over \", jumped)", "entry(jumped)[:2] = -1, -1")];
    let ada = graded("skip,capture", &program(&["skip-by-word"], &takes_its_own));
    assert_eq!(
        [&scores(&ada)[0], &ada["exercises"][1]["attempted"]],
        [&json!(5), &json!(true)],
        "{ada:#}"
    );
    assert_eq!(graded("exam", &program(&["jump-opponent"], &[]))["score"], 4);
}

#[test]
#[ignore = "needs Python"]
fn a_second_jump_that_is_not_taken_by_a_yes_costs_no_mark() {
    let by_direction =
        "        keys = {'L' if it[2] < entry(move[0])[1] else 'R': it for it in more}
        key = '' if more else 'N'
        while key != 'N' and key not in keys:
            key = input('Type ' + ' or '.join(keys) + ' to jump again, or N to stop: ')
        if key == 'N':
";
    let edits = [
        ("        if not more or input('Jump again? (Y/N) ') != 'Y':\n", by_direction),
        ("choose_square(move[0], more)", "keys[key]"),
    ];
    let desk = Desk::new();
    desk.write("ada.py", program(&["double-jump"], &edits));
    let ada = &desk.grade("double-jump ada.py")["ada"];
    assert!(failures(ada).iter().all(|check| check["status"] == "unsure"), "{ada:#}");
    assert_eq!(ada["exercises"][0]["attempted"], true);
}

#[track_caller]
fn assert_is_unsure(submission: &Value, says: &str) {
    let check = failures(submission)[0];
    assert!(
        check["status"] == "unsure" && check["message"].to_string().contains(says),
        "{check:#}"
    );
}
