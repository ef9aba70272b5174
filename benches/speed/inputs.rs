//! The benchmark's input, made from seeds in a temporary folder.

use std::path::PathBuf;

use anyhow::Result;
use scoresheet::{Options, convert};
use tempfile::TempDir;

use crate::timing::Job;

/// The moves of Morphy's game at the Paris opera, 1858.
const CHESS_MOVES: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7\n\
    8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7\n\
    14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#";
const CHESS_PLIES: usize = 33;

pub struct Inputs(TempDir);

impl Inputs {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.0.path().join(name);
        std::fs::write(&path, text)?;
        Ok(path)
    }

    pub fn generate(&self, game: &str, games: usize) -> Result<PathBuf> {
        let path = self.0.path().join(format!("{game}-{games}.txt"));
        Job::ours(&format!("generate --game {game} --games {games} --seed 1 -o"), &path)
            .output()?;
        Ok(path)
    }

    /// Random games of Dame, in one file.
    pub fn transcripts(&self, games: usize) -> Result<PathBuf> {
        self.generate("dame", games)
    }

    /// Random games in one file of `format`, of about so many bytes.
    pub fn sized(&self, game: &str, format: &str, bytes: u64) -> Result<PathBuf> {
        const SAMPLE: u64 = 200;
        let written = |games: u64| {
            let transcripts = self.generate(game, games as usize)?;
            Job::ours(&format!("convert --to {format}"), &transcripts).output()
        };
        let games = SAMPLE * bytes / written(SAMPLE)?.len() as u64;
        self.write(&format!("{game}.{format}"), &written(games)?)
    }

    /// Random games from `game3`, a transcript to a file, each naming that start.
    pub fn hand_ins(&self, files: usize) -> Result<PathBuf> {
        let flags = format!("generate --games {files} --seed 1 --start");
        let games = Job::ours(&flags, "game3".as_ref()).output()?;
        std::fs::create_dir_all(self.0.path().join("hand-ins"))?;
        for (number, game) in games.split_terminator("\n\n").enumerate() {
            let line = |line: &str| match line.starts_with("start: ") {
                true => "start: game3\n".to_owned(),
                false => format!("{line}\n"),
            };
            self.write(
                &format!("hand-ins/{number}.txt"),
                &game.lines().map(line).collect::<String>(),
            )?;
        }
        Ok(self.0.path().join("hand-ins"))
    }

    /// The final positions of random games, a save to a file.
    pub fn saves(&self, folders: usize, files: usize) -> Result<PathBuf> {
        let games = std::fs::read_to_string(self.transcripts(folders * files)?)?;
        for (number, game) in games.split_terminator("\n\n").enumerate() {
            let folder = self.0.path().join(format!("saves/{}", number / files));
            std::fs::create_dir_all(&folder)?;
            std::fs::write(
                folder.join(format!("{number}.txt")),
                convert(game.as_bytes(), "aqa", &Options::new())?.bytes(),
            )?;
        }
        Ok(self.0.path().join("saves"))
    }

    /// Random games of checkers, and their number of moves.
    pub fn pdn(&self, games: usize) -> Result<(PathBuf, u64)> {
        let pdn = Job::ours("convert --to pdn", &self.generate("checkers", games)?).output()?;
        let path = self.write(&format!("{games}.pdn"), &pdn)?;
        let report: serde_json::Value =
            serde_json::from_str(&Job::ours("check --quiet --format json", &path).output()?)?;
        Ok((path, report["summary"]["plies"].as_u64().unwrap_or_default()))
    }

    /// Games of chess with as few tags as ours, and their number of moves.
    pub fn chess(&self, games: usize) -> Result<(PathBuf, usize)> {
        let game = format!("[Event \"?\"]\n[Result \"1-0\"]\n\n{CHESS_MOVES} 1-0\n\n");
        Ok((self.write("chess.pgn", &game.repeat(games))?, games * CHESS_PLIES))
    }
}
