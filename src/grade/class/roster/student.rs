//! One student of a roster, and the signs by which a hand-in is known to be theirs.

use crate::grade::class::Handin;

/// Names at least so alike, by the measure of Jaro and Winkler, may be two spellings of one.
const ALIKE: f64 = 0.85;

/// The words of a name, without case, accents and punctuation.
pub fn words(name: &str) -> Vec<String> {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// A reason to think that a hand-in is a student's.
#[derive(Clone, Copy)]
pub enum Sign {
    NameAndId,
    Name,
    Login,
    PartOfName,
    Id,
}

impl Sign {
    /// From the surest to the least sure. A platform's number may be another student's at school.
    pub const ALL: [Self; 5] =
        [Self::NameAndId, Self::Name, Self::Login, Self::PartOfName, Self::Id];
}

pub struct Student {
    name: String,
    /// [`words`] of the name.
    words: Vec<String>,
    id: Option<String>,
    cells: Vec<String>,
}

impl Student {
    pub fn new(name: String, id: Option<String>, cells: Vec<String>) -> Self {
        Self { words: words(&name), name, id, cells }
    }

    /// Gives `handin` their name and their cells.
    pub fn claim(&self, handin: &mut Handin) {
        handin.name.clone_from(&self.name);
        handin.cells.clone_from(&self.cells);
    }

    /// Their row in the results, where they have handed in nothing.
    pub fn into_empty_handin(self) -> Handin {
        Handin { name: self.name, id: self.id, cells: self.cells, ..Handin::default() }
    }

    /// Whether `handin`, whose name has the [`words`] in `name`, shows `sign` of being theirs.
    pub fn fits(&self, sign: Sign, handin: &Handin, name: &[String]) -> bool {
        let has_id = handin.id.is_some() && self.id == handin.id;
        match sign {
            Sign::NameAndId => has_id && self.is_called(name),
            Sign::Name => self.is_called(name),
            Sign::Login => self.has_login(name),
            Sign::PartOfName => self.shares_a_name(name),
            Sign::Id => has_id,
        }
    }

    /// The name run together, beginning at each of its words: platforms differ on which comes first.
    fn spellings(&self) -> impl Iterator<Item = String> {
        (0..self.words.len())
            .map(|first| [&self.words[first..], &self.words[..first]].concat().concat())
    }

    pub fn is_called(&self, name: &[String]) -> bool {
        let name = name.concat();
        self.spellings().any(|spelling| spelling == name)
    }

    /// Whether `name` is a cell of theirs, or the start of their address.
    fn has_login(&self, name: &[String]) -> bool {
        let mut logins = self.cells.iter().filter_map(|cell| cell.split('@').next());
        !name.is_empty() && logins.any(|login| words(login) == name)
    }

    /// Whether one of the two names has all the words of the other.
    fn shares_a_name(&self, name: &[String]) -> bool {
        is_within(name, &self.words) || is_within(&self.words, name)
    }

    /// Whether `name` may be a nickname or a misspelling of theirs.
    pub fn resembles(&self, name: &str) -> bool {
        let name = words(name);
        let joined = name.concat();
        self.words
            .iter()
            .any(|word| name.contains(word) || (word.len() > 3 && joined.contains(word)))
            || self.spellings().any(|spelling| strsim::jaro_winkler(&spelling, &joined) >= ALIKE)
    }
}

fn is_within(few: &[String], many: &[String]) -> bool {
    !few.is_empty() && few.iter().all(|word| many.contains(word))
}
