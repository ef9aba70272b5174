//! Makes a staged submission ready to run.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::running;
use super::stage;
use crate::grade::assignment::Assignment;
use crate::grade::dialogue::Stop;
use crate::grade::run::language::tools;
use crate::grade::run::language::{
    self, FoundProgram, Language, Project, Recipe, Spellings, Toolchain, missing,
};
use crate::grade::run::process::sandbox::{self, Sandbox};
use crate::grade::run::process::{self, Invocation, Limits, Process, ProcessEvent, Wiring};
use crate::text::phrase::clip;
use crate::text::{pattern, phrase};

/// Generous, since a compiler is ours and not the student's.
const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), output: 4 << 20, memory: 4 << 30, processes: 256 };
const ERROR_LINES: usize = 20;
const MOST_WARNINGS: usize = 3;

/// A program that is ready to be copied and run.
pub struct Built {
    pub run: Invocation,
    pub wiring: Wiring,
    pub spellings: Spellings,
    /// The folder, within the staged one, that each run gets a copy of.
    pub home: String,
    pub is_seeded_by_the_second: bool,
    pub uses_chance: bool,
    /// The compiler's first warnings about the student's sources.
    pub warnings: Vec<String>,
}

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub enum BuildError {
    Theirs(Stop),
    /// The grader's own trouble, such as a missing compiler.
    Ours(String),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Ours(error.to_string())
    }
}

/// What building one submission needs.
pub struct Builder<'a> {
    pub assignment: &'a Assignment,
    pub sandbox: Option<&'a Sandbox>,
    pub folder: &'a Path,
    pub temporary: &'a Path,
    /// The assignment's commands, where they are to be obeyed.
    pub own_build: Option<&'a [String]>,
    pub own_run: Option<&'a [String]>,
    /// Set to the last toolchain that was tried.
    pub tried: &'a Cell<Option<(&'static Language, &'static Toolchain)>>,
}

impl Builder<'_> {
    /// Builds the program that was `found`, if one was. The assignment's commands replace ours.
    pub fn build(&self, found: Result<&FoundProgram, &str>) -> Result<Built, BuildError> {
        for file in &self.assignment.files {
            stage::write(&self.folder.join(&file.name), &file.bytes)?;
        }
        // The assignment's own sources are built too, but never taken for the program.
        let with_ours =
            found.ok().filter(|_| !self.assignment.files.is_empty()).and_then(|found| {
                let all = language::detect(
                    self.folder,
                    &stage::list(self.folder),
                    Some(found.entry.stem()),
                    self.assignment.encoding,
                );
                all.ok()?.into_iter().min_by_key(|other| other.entry.origin != found.entry.origin)
            });
        let found = with_ours.as_ref().map_or(found, Ok);
        let has_own_run = self.own_run.is_some();
        let found = match found {
            Ok(found) => found,
            Err(_) if has_own_run => return self.follow(Recipe::default(), Wiring::Terminal),
            Err(reason) => return Err(BuildError::Theirs(Stop::NoProgram(reason.to_owned()))),
        };
        let mut outcome = None;
        for (index, toolchain) in found.language.toolchains.iter().enumerate() {
            let Some(recipe) = self.recipe(found, toolchain)? else {
                continue;
            };
            self.tried.set(Some((found.language, toolchain)));
            match self.follow(recipe, found.language.wiring) {
                Err(BuildError::Theirs(stop)) => {
                    let is_newest = index + 1 == found.language.toolchains.len();
                    let lack = missing::at_build_time(found, stop.output(), is_newest).or_else(|| {
                        let said = stop.output().lines().last().unwrap_or_default();
                        let (name, language) = (phrase::quote(&found.entry.origin), found.language.name);
                        found.is_disguised().then(|| format!("{name} looks like a program in {language}, but does not compile as one: {said}"))
                    });
                    outcome = Some(Err(lack.map_or(BuildError::Theirs(stop), BuildError::Ours)));
                }
                result => {
                    return result.map(|built| Built {
                        spellings: found.spellings(),
                        is_seeded_by_the_second: found.is_seeded_by_the_second(),
                        uses_chance: found.uses_chance(),
                        ..built
                    });
                }
            }
        }
        outcome.unwrap_or_else(|| {
            if has_own_run {
                return self.follow(Recipe::default(), found.language.wiring);
            }
            let packages = phrase::one_of(
                found
                    .language
                    .toolchains
                    .iter()
                    .map(|toolchain| toolchain.package),
            );
            Err(BuildError::Ours(format!(
                "a program in {} needs {packages}, which is not installed; `scoresheet doctor` says how to get it",
                found.language.name
            )))
        })
    }

    /// `None` if the toolchain is not installed.
    pub fn recipe(
        &self,
        found: &FoundProgram,
        toolchain: &Toolchain,
    ) -> io::Result<Option<Recipe>> {
        toolchain.tools().map_or(Ok(None), |tools| (toolchain.recipe)(&self.project(found), &tools))
    }

    fn project<'a>(&'a self, found: &'a FoundProgram) -> Project<'a> {
        Project {
            folder: self.folder,
            found,
            given: &self.assignment.files,
            support: self.assignment.support(),
            limits: self.assignment.limits,
            must_announce: self.must_announce(),
        }
    }

    fn has_own_commands(&self) -> bool {
        self.own_build.is_some() || self.own_run.is_some()
    }

    fn must_announce(&self) -> bool {
        !process::can_see_reads() && !self.has_own_commands()
    }

    pub fn follow(&self, mut recipe: Recipe, mut wiring: Wiring) -> Result<Built, BuildError> {
        if recipe.announces && self.must_announce() {
            wiring = Wiring::Announced;
        } else if recipe.suits_pipes && !self.has_own_commands() {
            wiring = Wiring::Pipes;
        }
        if let Some(words) = self.own_build {
            recipe.build = Some(self.resolve(words, recipe.build.unwrap_or_default())?);
            recipe.amend = None;
        }
        let mut warnings = Vec::new();
        while let Some(build) = recipe.build.take() {
            let (is_built, output) = self.compile(&build)?;
            if is_built {
                warnings = first_warnings(&output);
            } else {
                let amended = recipe.amend.as_mut().and_then(|amend| amend(&output));
                let refused = || BuildError::Theirs(Stop::DoesNotCompile(first_errors(&output)));
                recipe.build = Some(amended.ok_or_else(refused)?);
            }
        }
        // Under Landlock a linker cannot mark what it has made as a program.
        for name in stage::list(self.folder) {
            stage::make_executable(&self.folder.join(name))?;
        }
        if let Some(words) = self.own_run {
            recipe.run = self.resolve(words, recipe.run)?;
            recipe.home.clear();
        }
        recipe.run.readable.extend(tools::this_program().map(Path::to_owned));
        Ok(Built {
            run: recipe.run,
            wiring,
            spellings: Spellings::default(),
            home: recipe.home,
            is_seeded_by_the_second: false,
            uses_chance: false,
            warnings,
        })
    }

    /// One of the assignment's own commands, in the surroundings of the one that it replaces.
    fn resolve(
        &self,
        words: &[String],
        mut invocation: Invocation,
    ) -> Result<Invocation, BuildError> {
        invocation.words = words.iter().map(Into::into).collect();
        let program = Path::new(&words[0]);
        if program.is_relative() && program.components().count() > 1 {
            let path = self.folder.join(program);
            if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
                return Err(BuildError::Theirs(Stop::NoProgram(format!(
                    "there is no `{}` to run",
                    words[0]
                ))));
            }
            stage::make_executable(&path)?;
        } else {
            let missing = || {
                BuildError::Ours(format!(
                    "the assignment runs `{}`, which is not installed",
                    words[0]
                ))
            };
            let tool = tools::find(&words[0]).ok_or_else(missing)?;
            invocation.words[0] = tool.path.into();
            invocation.readable.extend(tool.readable);
        }
        let named_files =
            words[1..].iter().map(Path::new).filter(|path| path.is_absolute() && path.is_file());
        invocation.readable.extend(named_files.map(Path::to_owned));
        Ok(invocation)
    }

    /// Whether the compiler succeeded, and what it printed.
    fn compile(&self, build: &Invocation) -> Result<(bool, String), BuildError> {
        let command = sandbox::command(self.sandbox, build, self.folder, self.temporary)?;
        let mut compiler = Process::spawn(command, Wiring::Pipes, BUILD_LIMITS, 0)?;
        compiler.end_input();
        let mut output = Vec::new();
        let event = compiler.wait(&mut output, &|_| false)?;
        // A linker names its temporary files, and the student has no use for our path to them.
        let output = running::plain(&output).replace(&*self.temporary.to_string_lossy(), "/tmp");
        match event {
            _ if output.starts_with("bwrap: ") => Err(BuildError::Ours(output.trim().to_owned())),
            ProcessEvent::Exited(status) => Ok((status.success(), output)),
            _ if process::is_interrupted() => Err(BuildError::Ours("interrupted".into())),
            _ => Err(BuildError::Theirs(Stop::CompilesForEver(first_errors(&output)))),
        }
    }
}

/// The first errors are the ones to mend.
fn first_errors(output: &str) -> String {
    let lines = output.lines().filter(|line| !line.trim().is_empty()).take(ERROR_LINES);
    Vec::from_iter(lines.map(|line| clip(line, 200))).join("\n")
}

/// Those in the style of C compilers, but for any in a hidden folder such as ours, or the system's.
fn first_warnings(output: &str) -> Vec<String> {
    let warnings = pattern!(r"(?m)^(\./)?[^./\s].*:\d+:\d+: warning: .*").find_iter(output);
    let warnings = warnings.map(|line| clip(line.as_str(), 200));
    warnings.take(MOST_WARNINGS).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_warnings_about_the_students_files_are_kept() {
        let output = "cc1: warning: an option\n.scoresheet/cs50.h:1:2: warning: ours\n\
            fifteen.c: In function 'move':\nfifteen.c:9:5: warning: theirs\n    9 | }\n";
        assert_eq!(super::first_warnings(output), ["fifteen.c:9:5: warning: theirs"]);
    }
}
