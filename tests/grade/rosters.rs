//! Whose a hand-in is, by the roster.

use super::downloads::{Class, GAME};
use super::harness::{assert_no_mark, zipped};

/// The file `own` in the folder that Moodle makes for `whose` name and number.
fn moodle(whose: &str, own: &str) -> String {
    format!("{whose}_assignsubmission_file/{own}")
}

#[test]
fn part_of_a_name_places_nothing_and_the_line_in_the_message_does() {
    let class = Class::of(&["Mary Ann Lee/a.txt", "LI, bó/b.txt"]);
    let roster = "name;set\nAnn Lee;\"A; B\"\nBo Li;C\nCy Roth;C\n";
    assert_eq!(
        class.rows_by(roster),
        ["Ann Lee: no mark", "Bo Li: b", "Cy Roth: no mark", "Mary Ann Lee: a, unplaced"]
    );
    let graded = class.grade("--roster roster.csv");
    assert_no_mark(&graded["Ann Lee"], "`Mary Ann Lee` may be theirs");
    assert!(!graded["Cy Roth"]["error"].to_string().contains("Mary"));

    let message = graded["Mary Ann Lee"]["unplaced"].as_str().unwrap();
    let (_, line) = message.split_once("make line 2 ").unwrap();
    let settled = format!("name;set;hand-in\n{}\nBo Li;C\nCy Roth;C\n", line.trim_matches('`'));
    assert_eq!(class.rows_by(&settled), ["Ann Lee: a", "Bo Li: b", "Cy Roth: 0"]);
}

#[test]
fn the_teachers_page_has_the_unplaced_beside_the_absent_and_a_students_has_neither() {
    let class = Class::of(&["Annie Lee/a.txt", "Bo Li/b.txt"]);
    class.desk.write("roster.csv", "name\nAnn Lee\nBo Li\n");
    let run = class.run("--roster roster.csv --out-dir out");
    assert!(run.code == 2 && run.stdout.contains("unplaced, "), "{run:?}");
    let page = class.desk.read("out/class.html");
    let (section, _) = page.split_once("</section>").unwrap();
    let (unplaced, absent) = section.split_once("Students with no hand-in").unwrap();
    assert!(unplaced.contains("<code>Ann Lee,Annie Lee</code>"), "{unplaced}");
    assert!(absent.contains("Ann Lee") && !section.contains("Bo Li"), "{section}");
    assert!(class.desk.read("out/marks.csv").contains("so it is unplaced"));
    assert!(!class.desk.read("out/students/Ann Lee/feedback.html").contains("Annie"));
    assert!(!class.desk.read("out/students/Annie Lee/feedback.html").contains("Ann Lee"));
}

#[test]
fn an_empty_folder_gets_no_zero_while_a_hand_in_is_unplaced() {
    let class = Class::of(&["Bo Li/.DS_Store", "stray/a.txt"]);
    assert_eq!(class.rows_by("name\nBo Li\n"), ["Bo Li: no mark", "stray: a, unplaced"]);
}

#[test]
fn a_user_name_or_an_address_counts_and_a_tutors_does_not() {
    let class = Class::of(&["AK12/a.txt", "bl@example.org/b.txt", "Hill/c.txt", "jhill/c.txt"]);
    let roster = "name,tutor,tutor's email,username,email
        Ada King,Ross,kross@example.org,ak12,
        Bo Li,Shah,ashah@example.org,,bl@example.org
        Cy Roth,Hill,jhill@example.org,cr14,cr@example.org";
    assert_eq!(
        class.rows_by(roster),
        ["Ada King: a", "Bo Li: b", "Cy Roth: no mark", "Hill: c, unplaced", "jhill: c, unplaced"]
    );
    let class = Class::of(&["Jo Hill/a.txt", "Al Shah/b.txt", "Ada King/c.txt"]);
    assert_eq!(
        class.rows_by("Tutorin,Kind\nJo Hill,Ada King\nJo Hill,Bo Li\nAl Shah,Cy Roth")[..3],
        ["Ada King: c", "Al Shah: b, unplaced", "Bo Li: no mark"]
    );
}

#[test]
fn a_number_and_a_name_must_agree() {
    let files = [("Ada King_1", "a.txt"), ("Bo Li_3", "b.txt"), ("Di Wu_9", "c.txt")];
    let class = Class::of(&files.map(|(whose, own)| moodle(whose, own)));
    assert_eq!(
        class.rows_by("ID,name\n1,Ada King\n2,Bo Li\n3,Cy Roth\n4,Di Wu"),
        [
            "Ada King: a",
            "Bo Li (unplaced): b, unplaced",
            "Bo Li: no mark",
            "Cy Roth: no mark",
            "Di Wu (unplaced): c, unplaced",
            "Di Wu: no mark"
        ]
    );
    assert_eq!(
        class.rows_by("ID,name\n1,Ada King\nn/a,Bo Li\n,Di Wu"),
        ["Ada King: a", "Bo Li: b", "Di Wu: c"]
    );
    // The school's own numbers have nothing to do with the platform's.
    let roster = "ID,name\n501,Ada King\n502,Bo Li\n503,Di Wu";
    assert_eq!(class.rows_by(roster), ["Ada King: a", "Bo Li: b", "Di Wu: c"]);
}

#[test]
fn each_member_has_the_groups_mark_and_nobody_has_it_by_its_number() {
    let class = Class::of(&[moodle("Team Red_3", "a.txt"), moodle("Team Blue_1", "b.txt")]);
    let rows = "1,Ada King,Team Red\n2,Bo Li,Team Red\n3,Cy Roth,Team Blue\n4,Di Wu,Team Green";
    for headings in ["ID,Full name,Group", "ID,Vollständiger Name,Gruppe"] {
        assert_eq!(
            class.rows_by(&format!("{headings}\n{rows}")),
            ["Ada King: a", "Bo Li: a", "Cy Roth: b", "Di Wu: 0"]
        );
    }
    assert_eq!(
        class.rows_by("ID,name\n1,Ada King\n2,Bo Li"),
        ["Ada King: no mark", "Bo Li: no mark", "Team Blue: b, unplaced", "Team Red: a, unplaced"]
    );
    let class = Class::of(&[moodle("Red-Ada King_7", "a.txt"), moodle("Red-Bo Li_8", "a.txt")]);
    assert_eq!(class.rows_by("name,group\nAda King,Red\nBo Li,Red"), ["Ada King: a", "Bo Li: a"]);
}

#[test]
fn anonymous_marking_goes_by_the_participants_number() {
    let class = Class::of(&[moodle("Participant_41", "a.txt"), moodle("Participant_141", "b.txt")]);
    assert_eq!(class.rows(""), ["Participant (141): b", "Participant (41): a"]);
    assert_eq!(class.rows_by("name,no.\nAda King,141\nBo Li,41"), ["Ada King: b", "Bo Li: a"]);
    assert_eq!(
        class.rows_by("Identifier,Status\nParticipant 41,x\nParticipant 141,x\nParticipant 7,"),
        ["Participant 141: b", "Participant 41: a", "Participant 7: 0"]
    );
    let class = Class::of(&[moodle("Teilnehmer_in_41", "a.txt")]);
    let roster = "ID,Vollständiger Name\nTeilnehmer/in41,Ada King\nTeilnehmer/in42,Bo Li";
    assert_eq!(class.rows_by(roster), ["Ada King: a", "Bo Li: 0"]);
}

#[test]
fn namesakes_are_never_merged() {
    let class =
        Class::of(&["a - Eli Lin.txt", "a - Eli Lin(1).txt", "b - Eli Lin.txt", "c - Bo Li.txt"]);
    assert_eq!(class.rows(""), ["Bo Li: c", "Eli Lin (1): ab", "Eli Lin (2): a"]);
    assert_eq!(class.rows_by("name\nEli Lin\nBo Li"), ["Bo Li: c", "Eli Lin: ab"]);
    let rows = class.rows_by("name,email\nEli Lin,e1@x.org\nEli Lin,e2@x.org\nBo Li,");
    assert_eq!(rows[1..3], ["Eli Lin (e1@x.org): no mark", "Eli Lin (e2@x.org): no mark"]);
    assert_eq!(rows.iter().filter(|row| row.ends_with(", unplaced")).count(), 3, "{rows:?}");
    let roster = "name,email,hand-in
        Eli Lin,e1@x.org,a - Eli Lin(1).txt
        Eli Lin,e2@x.org,a - Eli Lin.txt | b - Eli Lin.txt
        Bo Li,,";
    assert_eq!(
        class.rows_by(roster),
        ["Bo Li: c", "Eli Lin (e1@x.org): a", "Eli Lin (e2@x.org): ab"]
    );
}

#[test]
fn the_teacher_settles_rivals_and_pairs_and_is_told_of_a_slip() {
    let class = Class::of(&["Ada King/a.txt", "kingada/b.txt"]);
    let rows = class.rows_by("name\nAda King");
    assert_eq!(
        rows,
        [
            "Ada King (unplaced): a, unplaced",
            "Ada King: no mark",
            "kingada (unplaced): b, unplaced"
        ]
    );
    assert_eq!(
        class.rows_by("name,hand-in\nAda King,kingada/\nBo Li,class\\Ada King\nCy Roth,Ada King"),
        ["Ada King: b", "Bo Li: a", "Cy Roth: a"]
    );
    class.desk.write("roster.csv", "name,hand-in\nAda King,\nBo Li,adaking");
    let run = class.run("--roster roster.csv");
    assert!(
        run.code == 2 && run.stderr.contains("roster.csv:3: `hand-in` names `adaking`"),
        "{run:?}"
    );
    class
        .desk
        .write("roster.csv", "name,hand-in\nAda King,kingada")
        .write("more/kingada/a.txt", GAME);
    let run = class.run("--class more --roster roster.csv");
    assert!(
        run.code == 2 && run.stderr.contains("roster.csv:2:") && run.stderr.contains("several"),
        "{run:?}"
    );
}

#[test]
fn the_names_are_found_under_headings_in_any_language() {
    let class = Class::of(&["Ada König/a.txt", "Bo de Vries/b.txt"]);
    for roster in [
        "Status,Vollständiger Name\nda,Ada König\nda,Bo de Vries\nweg,Cy Roth",
        "Klasse;9B\n\nNachname;Vorname;Ort\nKönig;Ada;Ulm\nde Vries;Bo;Kiel\nRoth;Cy;Jena",
        "Vollständiger Name\nAda König\nBo de Vries\nCy Roth",
        "Name,Vorname\nKönig,Ada\nde Vries,Bo\nRoth,Cy",
        "Prénom\tNom\tRôle\nAda\tKönig\tStudent\nBo\tde Vries\tStudent\nCy\tRoth\tStudent",
        "Nombre,Apellido 1,Apellido 2\nAda,König,\nBo,de,Vries\nCy,Roth,",
    ] {
        assert_eq!(
            class.rows_by(roster),
            ["Ada König: a", "Bo de Vries: b", "Cy Roth: 0"],
            "{roster}"
        );
    }
    let run = class.run("--roster roster.csv");
    assert!(
        run.stderr.contains("roster.csv:1: the students' names are taken from under `Nombre`"),
        "{run:?}"
    );
    for headless in
        ["Ada,König\nBo,de Vries", "Cy Roth\nAda König", "Cy Roth,c@x.org\nAda König,a@x.org"]
    {
        class.desk.write("roster.csv", headless);
        assert!(
            class.run("--roster roster.csv").stderr.contains("no row of headings"),
            "{headless}"
        );
    }
}

#[test]
fn canvas_has_rows_that_are_not_students() {
    let class = Class::of(&["kingada_31_901_a.txt", "pruebaestudiante_99_902_b.txt"]);
    for (points, test) in
        [("Points Possible", "Student, Test"), ("Puntos posibles", "Prueba, Estudiante")]
    {
        let login = "0a".repeat(20);
        let roster = format!(
            "Student,ID,SIS Login ID,Quiz\n    {points},,,10\n\"King, Ada\",31,ak,\n\"Li, Bo\",32,bl,\n\"{test}\",99,{login},"
        );
        assert_eq!(class.rows_by(&roster), ["King, Ada: a", "Li, Bo: 0"]);
    }
}

#[test]
fn names_in_a_zip_are_read_in_the_code_page_that_is_given() {
    let class = Class::of(&["unused"]);
    let mut zip = zipped(&[("S~ren Dahl/a.txt", GAME)]);
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"S~ren") {
            zip[at + 1] = 0x9b;
        }
    }
    class.desk.write("old.zip", zip).write("roster.csv", "name\nSøren Dahl\n");
    let class = Class { download: "old.zip".to_owned(), ..class };
    assert_eq!(
        class.rows("--roster roster.csv"),
        ["S¢ren Dahl: a, unplaced", "Søren Dahl: no mark"]
    );
    assert!(class.run("--roster roster.csv").stderr.contains("`--encoding cp850`"));
    assert_eq!(class.rows("--roster roster.csv --encoding cp850"), ["Søren Dahl: a"]);
    assert_eq!(class.rows("--encoding windows-1250"), ["S›ren Dahl: a"]);

    class.desk.write("roster.csv", b"name\nS\xf8ren Dahl\n");
    let both = "--roster roster.csv --encoding cp850 --encoding windows-1252";
    assert_eq!(class.rows(both), ["Søren Dahl: a"]);
    assert!(class.run("--encoding cp851").stderr.contains("no encoding called"));
}
