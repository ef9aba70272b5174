//! Times `scoresheet` against peers, in turns and on input that it makes itself, and prints ratios.
//!
//! `cargo bench --bench speed -- saves pdn` runs only those groups of rows.

mod inputs;
mod timing;

use anyhow::{Result, ensure};

use inputs::Inputs;
use timing::{Job, in_turns};

const GAMES: usize = 200_000;
const PDN_GAMES: usize = 40_000;
/// py-draughts gets fewer games, since speeds are compared in moves a second.
const PYTHON_GAMES: usize = 300;

fn row(name: &str, detail: &str, result: f64) {
    println!("| {name} | {detail} | {result:.2} |");
}

fn time_against(name: &str, ours: Job, peer: Job) -> Result<()> {
    let [our_time, peer_time] = in_turns([&ours, &peer])?;
    let detail = format!("{:.0} ms against {:.0} ms", our_time * 1e3, peer_time * 1e3);
    row(name, &detail, our_time / peer_time);
    Ok(())
}

fn transcripts(inputs: &Inputs) -> Result<()> {
    let games = inputs.transcripts(GAMES)?;
    let rows = ["--quiet --jobs 1", "--quiet --jobs 2", "--format jsonl --jobs 2"];
    for flags in rows {
        let name = format!("`check {flags}`, {GAMES} transcripts, time ÷ `wc -w`");
        time_against(
            &name,
            Job::ours(&format!("check {flags}"), &games),
            Job::new("wc", "-w", &games),
        )?;
    }
    Ok(())
}

fn formats(inputs: &Inputs) -> Result<()> {
    let rows = [
        ("dame", "transcript"),
        ("dame", "json"),
        ("dame", "log"),
        ("dame", "csv"),
        ("fifteen", "transcript"),
        ("gomoku", "transcript"),
        ("tictactoe", "transcript"),
        ("checkers", "pdn"),
        ("gomoku", "sgf"),
    ];
    for (game, format) in rows {
        let games = inputs.sized(game, format, 20_000_000)?;
        time_against(
            &format!("`check --quiet --jobs 1`, 20 MB of {game} as {format}, time ÷ `wc -w`"),
            Job::ours("check --quiet --jobs 1", &games),
            Job::new("wc", "-w", &games),
        )?;
    }
    let folder = inputs.hand_ins(20_000)?;
    time_against(
        "`check --quiet`, 20000 transcripts with `start: game3` in one folder, time ÷ `rg -c 1`",
        Job::ours("check --quiet", &folder),
        Job::new("rg", "-c 1", &folder),
    )
}

/// The memory for a million games: nearly all different in Dame, and most of them duplicates in tic-tac-toe.
fn collections(inputs: &Inputs) -> Result<()> {
    for game in ["dame", "tictactoe"] {
        let games = inputs.generate(game, 1_000_000)?;
        for flags in [
            "check --where plies>=8",
            "check --unique",
            "stats",
            "stats --by position --opening-plies 12",
        ] {
            let mebibytes = Job::ours(flags, &games).peak_mebibytes()?;
            row(
                &format!("`{flags}`, a million games of {game}, MiB"),
                "peak resident memory",
                mebibytes,
            );
        }
    }
    Ok(())
}

fn saves(inputs: &Inputs) -> Result<()> {
    let saves = inputs.saves(100, 500)?;
    let name = "`check --quiet`, 50000 saves in 100 folders, time ÷ `rg -c 1`";
    time_against(name, Job::ours("check --quiet", &saves), Job::new("rg", "-c 1", &saves))
}

fn pdn(inputs: &Inputs) -> Result<()> {
    let (games, moves) = inputs.pdn(PDN_GAMES)?;
    let ours = Job::ours("check --quiet --jobs 1", &games);
    let report = |peer: &str, our_time: f64, peer_rate: f64| {
        let our_rate = moves as f64 / our_time;
        let detail = format!("{our_rate:.0} against {peer_rate:.0} moves a second");
        row(&format!("PDN on one core, speed ÷ {peer}"), &detail, our_rate / peer_rate);
    };

    let (chess, chess_moves) = inputs.chess(PDN_GAMES)?;
    let [our_time, peer_time] = in_turns([&ours, &Job::new("pgn-extract", "-r --quiet", &chess)])?;
    report("pgn-extract on chess", our_time, chess_moves as f64 / peer_time);

    let (few, few_moves) = inputs.pdn(PYTHON_GAMES)?;
    let python = Job::new("python3", "benches/speed/replay_pdn.py", &few);
    let [our_time] = in_turns([&ours])?;
    // The script times its own loop, so that starting Python is not held against it.
    let printed = python.output()?;
    let (replayed, seconds) = printed.trim().split_once(' ').unwrap_or_default();
    ensure!(
        replayed.parse() == Ok(few_moves),
        "py-draughts replayed {replayed} moves of {few_moves}"
    );
    report("py-draughts", our_time, few_moves as f64 / seconds.parse::<f64>()?);
    Ok(())
}

fn scaling(inputs: &Inputs) -> Result<()> {
    let (few, many) = (inputs.transcripts(GAMES / 2)?, inputs.transcripts(GAMES * 5)?);
    for format in ["text", "json", "jsonl", "csv", "junit", "github"] {
        let [small, large] =
            [&few, &many].map(|games| Job::ours(&format!("check --format {format}"), games));
        let mebibytes = large.peak_mebibytes()?;
        time_against(&format!("`{format}`, ten times the input, time"), large, small)?;
        row(&format!("`{format}`, ten times the input, MiB"), "peak resident memory", mebibytes);
    }
    Ok(())
}

/// Records just under each limit, against records a quarter of that size.
fn limits(inputs: &Inputs) -> Result<()> {
    let shapes = [
        ("1,000,000 moves", "rules: skip\n", "skip\n", "", 1_000_000),
        ("64 MiB of comments", "game: dame\n", "# fifteen bytes\n", "", (4 << 20) - 1),
        (
            "64 MiB of log",
            "Next Player: a\n",
            "Which piece do you want to move? Error 1 (typed as letters xyz)\n",
            "",
            (1 << 20) - 1,
        ),
        ("nesting 10,000 deep, 100 times", "[Event \"x\"]\n1. 11-15 ", "(", ")", 9_999),
    ];
    for (name, top, opening, closing, most) in shapes {
        let copies = if closing.is_empty() { 1 } else { 100 };
        let record = |size: usize| {
            format!("{top}{}{}\n", opening.repeat(size), closing.repeat(size)).repeat(copies)
        };
        let [large, small] =
            [most, most / 4].map(|size| inputs.write(&format!("limit-{size}.txt"), &record(size)));
        let job = |path| Job::ours("check --quiet", path).may_be_invalid();
        time_against(&format!("{name}, time ÷ a quarter of it"), job(&large?), job(&small?))?;
    }
    Ok(())
}

type Rows = fn(&Inputs) -> Result<()>;

fn main() -> Result<()> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, Rows); 7] = [
        ("transcripts", transcripts),
        ("formats", formats),
        ("collections", collections),
        ("saves", saves),
        ("pdn", pdn),
        ("scaling", scaling),
        ("limits", limits),
    ];
    let inputs = Inputs::new()?;
    println!("| Work | Measured | Result |\n|---|---|---|");
    for (name, rows) in groups
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        if let Err(error) = rows(&inputs) {
            println!("| {name} | not measured: {error:#} | |");
        }
    }
    Ok(())
}
