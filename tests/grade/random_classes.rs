//! Seeded classes in every layout, with namesakes, names inside other names, strangers, groups,
//! absentees and resubmissions. Each piece of work is one file, with a check that only it passes.

use std::collections::BTreeMap;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::downloads::{GAME, checks_for, passed};
use super::harness::{Desk, zipped};

const NAMES: [(&str, &str); 10] = [
    ("Ann", "Lee"),
    ("Ann", "Lee"),
    ("Mary Ann", "Lee"),
    ("Ann", "Lee-Park"),
    ("Anna", "Lee"),
    ("Bo", "Li"),
    ("Bo", "Lin"),
    ("Zoë", "O'Neil"),
    ("Eli", "Lin"),
    ("Eli", "Lin"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Moodle,
    AnonymousMoodle,
    Canvas,
    CanvasQuiz,
    Teams,
    Classroom,
    GitHub,
    Blackboard,
    Brightspace,
    Folders,
}

impl Layout {
    const ALL: [Self; 10] = [
        Self::Moodle,
        Self::AnonymousMoodle,
        Self::Canvas,
        Self::CanvasQuiz,
        Self::Teams,
        Self::Classroom,
        Self::GitHub,
        Self::Blackboard,
        Self::Brightspace,
        Self::Folders,
    ];

    fn has_groups(self) -> bool {
        matches!(self, Self::Moodle | Self::Canvas | Self::GitHub | Self::Folders)
    }

    /// Whether a hand-in bears nothing but a name, which cannot tell namesakes apart.
    fn has_only_names(self) -> bool {
        matches!(self, Self::Teams | Self::Classroom | Self::Folders)
    }

    /// The paths of the `author`'s work. If it `is_second`, an `old.txt` that must not count is there too.
    fn paths(self, author: &Author, is_second: bool) -> Vec<String> {
        let Author { first, last, number, login, .. } = author;
        let (name, file) = (author.name(), format!("{}.txt", author.work()));
        let (folder, copy) = if author.is_second_namesake {
            (format!("{name} (2)"), "(1)")
        } else {
            (name.clone(), "")
        };
        let sortable = format!("{last} {first}").to_lowercase().replace('\'', "");
        let (latest, earlier) = match self {
            Self::Moodle => (format!("{name}_{number}_assignsubmission_file/{file}"), None),
            Self::AnonymousMoodle => {
                (format!("Deelnemer_{number}_assignsubmission_file_{file}"), None)
            }
            Self::Canvas => {
                let file = if is_second { file.replace('.', "-1.") } else { file };
                (format!("{}_{number}_9{number}_{file}", sortable.replace([' ', '-'], "")), None)
            }
            Self::CanvasQuiz => {
                let name = sortable.replace(' ', "_").replace('ë', "");
                (format!("{name}{number}_question_7_9{number}_{file}"), None)
            }
            Self::Teams => (
                format!("Ingeleverd/{folder}/Dame/Versie {}/{file}", if is_second { 2 } else { 1 }),
                Some(format!("Ingeleverd/{folder}/Dame/Versie 1/old.txt")),
            ),
            Self::Classroom => (format!("{} - {name}{copy}.txt", author.work()), None),
            Self::GitHub => (format!("dame-1-{login}/{file}"), None),
            Self::Blackboard => (
                format!("Lab_1_{login}_attempt_2026-03-02-09-00-00_{file}"),
                Some(format!("Lab_1_{login}_attempt_2026-03-01-10-00-00_old.txt")),
            ),
            Self::Brightspace => (
                format!("{number}-7 - {name} - Apr 2, 2026 900 AM/{file}"),
                Some(format!("{number}-7 - {name} - Mar 9, 2026 900 PM/old.txt")),
            ),
            Self::Folders => (format!("{folder}/{file}"), None),
        };
        let mut paths = vec![latest];
        if is_second {
            paths.extend(earlier);
        }
        // Versions that never share a file's name are taken for the parts of a test.
        if is_second && self == Self::Teams {
            paths.push(paths[0].replace("Versie 2", "Versie 1"));
        }
        paths
    }
}

/// A student or a group.
#[derive(Clone, Debug, Default)]
struct Author {
    first: String,
    last: String,
    number: usize,
    login: String,
    is_second_namesake: bool,
    has_handed_in: bool,
}

impl Author {
    fn name(&self) -> String {
        format!("{} {}", self.first, self.last).trim().to_owned()
    }

    fn work(&self) -> String {
        format!("w{}", self.number)
    }
}

#[derive(Debug)]
struct Case {
    layout: Layout,
    authors: Vec<Author>,
    /// Each row of the roster, with the place of the author whose work is that student's.
    students: Vec<(Author, usize)>,
    is_in_groups: bool,
    is_in_english: bool,
}

impl Case {
    fn new(layout: Layout, rng: &mut ChaCha8Rng) -> Self {
        let mut names = NAMES;
        names.shuffle(rng);
        let mut people = Vec::new();
        for (at, &(first, last)) in names[..7].iter().enumerate() {
            people.push(Author {
                first: first.to_owned(),
                last: last.to_owned(),
                number: 10 + at,
                login: format!("{}{at}", last[..1].to_lowercase()),
                is_second_namesake: names[..at].contains(&(first, last)),
                has_handed_in: at < 3 || rng.random_bool(0.7),
            });
        }
        // A stranger is not on the roster. Nothing could tell one from a student of just the same name.
        let has_a_stranger =
            rng.random_bool(0.5) && !(layout.has_only_names() && people[6].is_second_namesake);
        let listed = people[..if has_a_stranger { 6 } else { 7 }].iter().cloned();
        let is_in_groups = layout.has_groups() && rng.random_bool(0.4);
        let students =
            listed.zip(0..).map(|(it, at)| (it, if is_in_groups { at % 3 } else { at })).collect();
        let authors = if is_in_groups { groups(rng) } else { people };
        Self {
            layout,
            authors,
            students,
            is_in_groups,
            is_in_english: is_in_groups || rng.random_bool(0.5),
        }
    }

    /// Writes the download in one of its forms, and returns its name.
    fn write(&self, desk: &Desk, rng: &mut ChaCha8Rng) -> &'static str {
        let works = self.authors.iter().map(Author::work).chain(["old".to_owned()]);
        desk.write("a.toml", checks_for(works));
        let wrapper = if rng.random_bool(0.5) { "Dame 9B/" } else { "" };
        let mut files = Vec::new();
        for author in self.authors.iter().filter(|author| author.has_handed_in) {
            let paths = self.layout.paths(author, rng.random_bool(0.4));
            files.extend(paths.iter().map(|path| (format!("{wrapper}{path}"), GAME)));
        }
        if rng.random_bool(0.5) {
            desk.write("class.zip", zipped(&files));
            return "class.zip";
        }
        files.iter().for_each(|(path, bytes)| _ = desk.write(&format!("class/{path}"), bytes));
        "class"
    }

    /// The roster, with the file that `settled` has for each student's work under `hand-in`.
    fn roster(&self, settled: &BTreeMap<String, String>) -> String {
        let headings = if self.is_in_english {
            "First name,Last name,ID,Username,Group"
        } else {
            "Voornaam,Achternaam,Nr,Gebruiker,Groep"
        };
        let mut text = format!("{headings},seat,hand-in\n");
        for (seat, (Author { first, last, number, login, .. }, author)) in
            self.students.iter().enumerate()
        {
            let author = &self.authors[*author];
            let group = if self.is_in_groups { author.name() } else { "9B".to_owned() };
            let file = settled.get(&author.work()).map_or("", String::as_str);
            text += &format!("{first},{last},{number},{login},{group},seat {seat}.,\"{file}\"\n");
        }
        text
    }

    /// Asserts what must hold of the `rows`, and returns the file of each work that is unplaced.
    fn check(&self, rows: &BTreeMap<String, Value>, is_settled: bool) -> BTreeMap<String, String> {
        let mut unplaced = BTreeMap::new();
        for row in rows.values().filter(|row| !row["unplaced"].is_null()) {
            let [work] = passed(row)[..] else { panic!("works were merged or lost: {row}") };
            let file = row["path"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap();
            assert!(
                unplaced.insert(work.to_owned(), file.to_owned()).is_none(),
                "{work} is listed twice"
            );
        }
        assert_eq!(rows.len(), self.students.len() + unplaced.len());
        assert!(rows.keys().all(|name| !name.contains(['/', '\\'])));
        for (seat, (student, author)) in self.students.iter().enumerate() {
            let row =
                rows.values().find(|row| row["roster"]["seat"] == format!("seat {seat}.")).unwrap();
            let author = &self.authors[*author];
            if author.has_handed_in && !unplaced.contains_key(&author.work()) {
                assert_eq!(passed(row), [author.work()], "{row}");
                continue;
            }
            assert!(passed(row).is_empty(), "another's work: {row}");
            assert_eq!(row["score"].is_null(), !unplaced.is_empty(), "{row}");
            // It would be too easy to place nothing, so only a namesake may be left to the teacher.
            let namesakes =
                self.students.iter().filter(|(it, _)| it.name() == student.name()).count();
            let may_wait = !is_settled && namesakes > 1 && self.layout.has_only_names();
            assert!(!author.has_handed_in || may_wait, "not placed: {row}");
        }
        for (at, author) in self.authors.iter().enumerate() {
            if author.has_handed_in && self.students.iter().all(|(_, theirs)| *theirs != at) {
                assert!(unplaced.contains_key(&author.work()), "a stranger's work is not listed");
            }
        }
        unplaced
    }
}

/// Three groups, whose numbers are those of students too.
fn groups(rng: &mut ChaCha8Rng) -> Vec<Author> {
    let mut groups = Vec::new();
    for (at, name) in ["Team Red", "Team Red Two", "Lee"].into_iter().enumerate() {
        groups.push(Author {
            first: name.to_owned(),
            number: 12 - at,
            login: name.to_lowercase().replace(' ', "-"),
            has_handed_in: at == 0 || rng.random_bool(0.7),
            ..Author::default()
        });
    }
    groups
}

fn nobody_has_anothers_work(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let case = Case::new(Layout::ALL[seed as usize % Layout::ALL.len()], rng);
        let desk = Desk::new();
        let arguments = format!("a.toml --class {} --roster roster.csv", case.write(&desk, rng));
        // The harness shows this only if the test fails.
        println!("seed {seed}: {:?}", desk.files());
        desk.write("roster.csv", case.roster(&BTreeMap::new()));
        let unplaced = case.check(&desk.grade(&arguments), false);
        if !unplaced.is_empty() {
            desk.write("roster.csv", case.roster(&unplaced));
            case.check(&desk.grade(&arguments), true);
        }
    }
}

#[test]
fn every_hand_in_is_in_its_own_row_or_unplaced() {
    nobody_has_anothers_work(0..100);
}

#[test]
#[ignore = "repeats the test above with more seeds"]
fn soak_every_hand_in_is_in_its_own_row_or_unplaced() {
    nobody_has_anothers_work(100..1000);
}
