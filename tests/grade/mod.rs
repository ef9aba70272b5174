//! Tests of `scoresheet grade` through the real binary.

mod assignments;
mod building;
mod cases;
mod class;
mod code;
mod consoles;
mod dame;
mod doctor;
mod downloads;
mod evidence;
mod exercises;
mod handins;
pub mod harness;
#[cfg(target_os = "linux")]
mod hosts;
mod languages;
mod model;
mod out_dir;
mod patches;
#[cfg(target_os = "linux")]
mod processes;
mod random_classes;
mod replay;
mod reports;
mod reworded;
mod reworded_games;
mod rosters;
#[cfg(target_os = "linux")]
mod sandbox;
mod secrets;
mod sheet;
#[cfg(unix)]
mod toolchains;
mod week;
#[cfg(windows)]
mod windows;
