//! The checks of exercises that are no rule of the game, one to a file.
//!
//! Each plays games only to come to what it is about, and leaves any fault in those games to the
//! other checks. It adds what it finds to the evidence, or returns the halt that kept it from
//! finding anything.

pub mod counts;
pub mod custom;

pub mod error_text;
pub mod filenames;
pub mod first;
mod saved;
pub mod saving;
mod watched;

pub use counts::CountFault;
pub use custom::StartFlaw;
pub use error_text::ErrorTextFault;
pub use saved::SaveFault;

use super::concerns::Concern;
use super::driver::{Driver, Topic};
use super::fault::{Evidence, Failure, Fault, Halt};
use super::player::Player;
use super::scripts::{Script, saves};
use super::terms::Naming;

/// The name of a save that no run is given.
const ABSENT: &str = "absent.txt";
