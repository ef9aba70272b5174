//! Makes a staged submission ready to run.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::built::{Built, LaunchError, SourceFacts};
use super::{Runner, running, stage};
use crate::grade::assignment::{Assignment, BuildFailure};
use crate::grade::dialogue::Stop;
use crate::grade::run::Trouble;
use crate::grade::run::language::missing::{self, Lack};
use crate::grade::run::language::{
    self, FoundProgram, Language, NoProgram, Project, Recipe, Toolchain, tools,
};
use crate::grade::run::process::{self, Invocation, Limits, Process, ProcessEvent, Wiring};
use crate::text::pattern;
use crate::text::phrase::{clip, one_of};

/// Generous, since a compiler is ours and not the student's.
const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), output: 4 << 20, memory: 4 << 30, processes: 256 };
const MAX_ERROR_LINES: usize = 20;
const MAX_WARNINGS: usize = 3;
const MAX_LINE_CHARS: usize = 200;

/// Builds one program in its folder.
pub struct Builder<'a> {
    runner: &'a Runner<'a>,
    assignment: &'a Assignment,
    folder: &'a Path,
    temporary: PathBuf,
    /// The assignment's commands, which replace those of a recipe.
    own_build: Option<&'a [String]>,
    own_run: Option<&'a [String]>,
    is_plain: bool,
    last_tried: Option<(&'static Language, &'static Toolchain)>,
}

/// How a compiler ended.
struct Compiled {
    has_succeeded: bool,
    output: String,
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner<'a>, folder: &'a Path, temporary: PathBuf) -> Self {
        let assignment = runner.assignment();
        Self {
            runner,
            assignment,
            folder,
            temporary,
            own_build: assignment.build.as_deref(),
            own_run: assignment.run.as_deref(),
            is_plain: false,
            last_tried: None,
        }
    }

    /// For a program of our own, which the assignment's commands do not know.
    pub fn without_own_commands(self) -> Self {
        Self { own_build: None, own_run: None, ..self }
    }

    /// For a second build in the same folder, which leaves unset variables as they are.
    pub fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// The toolchain that built the program, or the last that failed to.
    pub fn last_tried(&self) -> Option<(&'static Language, &'static Toolchain)> {
        self.last_tried
    }

    /// Builds the program that was `found`, if one was, with the teacher's files beside it.
    pub fn build(
        &mut self,
        found: Result<&FoundProgram, &NoProgram>,
    ) -> Result<Built, LaunchError> {
        for file in &self.assignment.files {
            stage::write(&self.folder.join(&file.name), &file.bytes)?;
        }
        let built = match found {
            Ok(found) => {
                self.try_toolchains(self.with_given_sources(found).as_ref().unwrap_or(found))
            }
            Err(_) if self.own_run.is_some() => self.follow(Recipe::default(), Wiring::Terminal),
            Err(reason) => Err(LaunchError::Theirs(Stop::NoProgram(reason.to_string()))),
        };
        match built {
            Err(LaunchError::Theirs(
                stop @ (Stop::DoesNotCompile(_) | Stop::CompilesForEver(_)),
            )) => Err(self.blame(found.ok(), stop)),
            other => other,
        }
    }

    /// A failed build counts against the student only if the assignment says so, and nothing
    /// shows that this machine is the cause.
    fn blame(&self, found: Option<&FoundProgram>, stop: Stop) -> LaunchError {
        let cause = found.and_then(|found| missing::at_build_time(found, stop.output()));
        let cause = cause.or_else(|| self.untried_toolchain());
        if cause.is_none() && self.assignment.build_failure == Some(BuildFailure::Zero) {
            return LaunchError::Theirs(stop);
        }
        LaunchError::Ours(Trouble::NotBuilt { stop, cause: cause.map(Box::new) })
    }

    /// A language's last toolchain knows the most of it, and may not be installed.
    fn untried_toolchain(&self) -> Option<Lack> {
        let (language, tried) = self.last_tried?;
        let newest = language.toolchains.last()?;
        if self.own_build.is_some() || tried.package == newest.package {
            return None;
        }
        Some(Lack::NewerToolchain { language: language.name, package: newest.package })
    }

    /// The same program, found again among the teacher's files so that their sources are built too.
    fn with_given_sources(&self, found: &FoundProgram) -> Option<FoundProgram> {
        if self.assignment.files.is_empty() {
            return None;
        }
        let (names, main) = (stage::list(self.folder), Some(found.entry.stem()));
        let all = language::detect(self.folder, &names, main, self.assignment.encoding).ok()?;
        all.into_iter().min_by_key(|other| other.entry.origin != found.entry.origin)
    }

    /// Gives the program to each installed toolchain of its language, until one builds it.
    fn try_toolchains(&mut self, found: &FoundProgram) -> Result<Built, LaunchError> {
        let language = found.language;
        let mut refusal = None;
        for toolchain in language.toolchains {
            let Some(recipe) = self.recipe(found, toolchain)? else {
                continue;
            };
            self.last_tried = Some((language, toolchain));
            match self.follow(recipe, language.wiring) {
                Ok(built) => return Ok(built.with_sources(found)?),
                Err(LaunchError::Theirs(stop)) => refusal = Some(LaunchError::Theirs(stop)),
                Err(ours) => return Err(ours),
            }
        }
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        // No toolchain is installed, but the assignment's own commands may need none of ours.
        if self.own_run.is_some() {
            return self.follow(Recipe::default(), language.wiring);
        }
        let packages = one_of(language.toolchains.iter().map(|toolchain| toolchain.package));
        Err(LaunchError::Ours(Trouble::NoToolchain { language: language.name, packages }))
    }

    /// `None` if the toolchain is not installed.
    pub fn recipe(
        &self,
        found: &FoundProgram,
        toolchain: &Toolchain,
    ) -> io::Result<Option<Recipe>> {
        let Some(tools) = toolchain.tools() else {
            return Ok(None);
        };
        let project = Project {
            folder: self.folder,
            found,
            given: &self.assignment.files,
            support: self.assignment.support(),
            limits: self.assignment.limits,
            must_announce: self.must_announce(),
            wants_a_host: self.runner.can_host() && !self.has_own_commands(),
            is_plain: self.is_plain,
        };
        (toolchain.recipe)(&project, &tools)
    }

    /// Carries out `recipe`, for a language whose programs have this `usual` wiring.
    pub fn follow(&self, mut recipe: Recipe, usual: Wiring) -> Result<Built, LaunchError> {
        let wiring = self.wiring(&recipe, usual);
        if let Some(words) = self.own_build {
            recipe.build = Some(self.resolve(words, recipe.build.unwrap_or_default())?);
            recipe.amend = None;
        }
        let warnings = self.compile(&mut recipe)?;
        // Under Landlock a linker cannot mark what it has made as a program.
        for name in stage::list(self.folder) {
            stage::make_executable(&self.folder.join(name))?;
        }
        if let Some(words) = self.own_run {
            recipe.run = self.resolve(words, recipe.run)?;
            recipe.home.clear();
        }
        recipe.run.readable.extend(tools::this_program().map(Path::to_owned));
        let home = self.folder.join(recipe.home);
        let files = stage::list(&home);
        Ok(Built {
            run: recipe.run,
            wiring,
            host: recipe.host,
            home,
            files,
            warnings,
            sources: SourceFacts::default(),
            fills_variables: recipe.fills_variables && !self.has_own_commands(),
        })
    }

    fn wiring(&self, recipe: &Recipe, usual: Wiring) -> Wiring {
        if recipe.announces && self.must_announce() {
            Wiring::Announced
        } else if recipe.suits_pipes && !self.has_own_commands() {
            Wiring::Pipes
        } else {
            usual
        }
    }

    fn has_own_commands(&self) -> bool {
        self.own_build.is_some() || self.own_run.is_some()
    }

    fn must_announce(&self) -> bool {
        !process::can_see_reads() && !self.has_own_commands()
    }

    /// One of the assignment's own commands, in the surroundings of the one that it replaces.
    fn resolve(
        &self,
        words: &[String],
        mut invocation: Invocation,
    ) -> Result<Invocation, LaunchError> {
        invocation.words = words.iter().map(Into::into).collect();
        let (name, program) = (&words[0], Path::new(&words[0]));
        if program.is_relative() && program.components().count() > 1 {
            let path = self.folder.join(program);
            if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
                let reason = format!("there is no `{name}` to run");
                return Err(LaunchError::Theirs(Stop::NoProgram(reason)));
            }
            stage::make_executable(&path)?;
        } else {
            let Some(tool) = tools::find(name) else {
                return Err(LaunchError::Ours(Trouble::NoCommand(name.clone())));
            };
            invocation.words[0] = tool.path.into();
            invocation.readable.extend(tool.readable);
        }
        let named_files =
            words[1..].iter().map(Path::new).filter(|path| path.is_absolute() && path.is_file());
        invocation.readable.extend(named_files.map(Path::to_owned));
        Ok(invocation)
    }

    /// Runs the recipe's build, and its amendments until one succeeds. Returns the warnings.
    fn compile(&self, recipe: &mut Recipe) -> Result<Vec<String>, LaunchError> {
        let Some(mut build) = recipe.build.take() else {
            return Ok(Vec::new());
        };
        loop {
            let Compiled { has_succeeded, output } = self.run_compiler(&build)?;
            if has_succeeded {
                return Ok(first_warnings(&output));
            }
            let Some(amended) = recipe.amend.as_mut().and_then(|amend| amend(&output)) else {
                return Err(LaunchError::Theirs(Stop::DoesNotCompile(first_errors(&output))));
            };
            build = amended;
        }
    }

    fn run_compiler(&self, build: &Invocation) -> Result<Compiled, LaunchError> {
        let command = self.runner.command(build, self.folder, &self.temporary)?;
        let mut compiler = Process::spawn(command, Wiring::Pipes, BUILD_LIMITS, 0)?;
        compiler.end_input();
        let mut output = Vec::new();
        let event = compiler.wait(&mut output, &|_| false)?;
        let output = self.without_own_paths(&running::plain(&output));
        if output.starts_with("bwrap: ") {
            return Err(LaunchError::Ours(Trouble::System(output.trim().to_owned())));
        }
        if let ProcessEvent::Exited(status) = event {
            return Ok(Compiled { has_succeeded: status.success(), output });
        }
        if process::is_interrupted() {
            return Err(LaunchError::Ours(Trouble::Interrupted));
        }
        Err(LaunchError::Theirs(Stop::CompilesForEver(first_errors(&output))))
    }

    /// VB's compiler names each source by its full path, and a linker its temporary files. Those
    /// paths differ at every grading, and the student has no use for them.
    fn without_own_paths(&self, output: &str) -> String {
        let copy = format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR);
        let output = output.replace(&copy, "").replace(&*self.temporary.to_string_lossy(), "/tmp");
        pattern!(r"/tmp[/\\][[:word:].-]+\.o(?-u:\b)")
            .replace_all(&output, "program.o")
            .into_owned()
    }
}

/// The first errors are the ones to mend.
fn first_errors(output: &str) -> String {
    let lines = output.lines().filter(|line| !line.trim().is_empty()).take(MAX_ERROR_LINES);
    Vec::from_iter(lines.map(|line| clip(line, MAX_LINE_CHARS))).join("\n")
}

/// Those in the style of C compilers, but for any in a hidden folder such as ours, or the system's.
fn first_warnings(output: &str) -> Vec<String> {
    let warnings = pattern!(r"(?m)^(\./)?[^./\s].*:\d+:\d+: warning: .*").find_iter(output);
    let warnings = warnings.map(|line| clip(line.as_str(), MAX_LINE_CHARS));
    warnings.take(MAX_WARNINGS).collect()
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
