//! Stands in for `landlock` on other systems, and on processors whose system calls we do not list.

use std::io;
use std::path::PathBuf;

use super::{Commands, Confinement};

pub fn open(_: &[PathBuf], _: Commands) -> io::Result<Box<dyn Confinement>> {
    Err(io::Error::other("Landlock is used only on x86-64 and 64-bit Arm"))
}
