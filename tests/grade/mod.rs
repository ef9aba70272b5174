//! Tests of `scoresheet grade` through the real binary.

mod assignments;
mod class;
mod consoles;
mod dame;
mod doctor;
mod downloads;
mod evidence;
mod exercises;
mod handins;
pub mod harness;
mod languages;
mod out_dir;
mod patches;
#[cfg(target_os = "linux")]
mod processes;
mod random_classes;
mod replay;
mod reports;
#[cfg(target_os = "linux")]
mod reworded;
mod rosters;
mod sandbox;
mod secrets;
mod sheet;
#[cfg(unix)]
mod toolchains;
#[cfg(windows)]
mod windows;
