//! How many saves `check --origin` proves in its usual time, of 1,000 taken at a random ply of random games.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

const SAVES: usize = 1000;

fn run(words: &[&str]) -> Result<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_scoresheet")).args(words).output()?;
    ensure!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [transcripts, games, saves] = ["games.txt", "games.json", "saves.txt"]
        .map(|name| folder.path().join(name).display().to_string());
    for (origin, rules, count) in
        [("game1", "aqa", SAVES), ("game2", "aqa", SAVES), ("game1", "exam", SAVES / 10)]
    {
        let generated = run(&[
            "generate",
            "--start",
            origin,
            "--rules",
            rules,
            "--games",
            &count.to_string(),
            "--seed",
            "1",
        ])?;
        std::fs::write(&transcripts, generated)?;
        let generated = run(&["convert", &transcripts, "--to", "json"])?;
        let mut records: Vec<Value> = serde_json::from_str(&generated)?;
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        for record in &mut records {
            record["result"] = Value::Null;
            let moves = record["moves"].as_array_mut().expect("a game has moves");
            moves.truncate(random.random_range(0..=moves.len() as u32) as usize);
        }
        std::fs::write(&games, serde_json::to_string(&records)?)?;
        run(&["convert", &games, "--to", "aqa", "-o", &saves, "--force"])?;
        let started = Instant::now();
        let report = run(&[
            "check", &saves, "--origin", origin, "--rules", rules, "--format", "jsonl", "--jobs",
            "1",
        ])?;
        let proven = report.lines().filter(|line| line.contains(r#""code":"reachable""#)).count();
        println!(
            "| `{origin}` | `{rules}` | {proven} of {} | {:.0} s |",
            report.lines().count(),
            started.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
