//! Unpacks a class's archive. The students' own archives stay packed until their turn.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use super::destination::{Amount, Destination, LeftOut, Reason};
use super::{MAX_ARCHIVE_BYTES, MAX_STUDENT_BYTES, is_large_media, is_passed_over};
use crate::grade::class::file_name;
use crate::io::archive::{Allowance, Archive, ArchiveFile, CodePage, Member, Walk};

const LIMIT: Amount = Amount { files: 200_000, bytes: 16 << 30 };

/// What there is to say of a class's archive, once it is unpacked.
pub struct Unpacked {
    pub left_out: Vec<LeftOut>,
    /// Some name was not UTF-8.
    pub may_be_garbled: bool,
}

/// Unpacks the archive at `path` into the folder `into`.
pub fn unpack_class(path: &Path, into: &Path, code_page: Option<CodePage>) -> io::Result<Unpacked> {
    let archive = match Archive::named(&file_name(path)) {
        None | Some((Archive::Gz, _)) => {
            return Err(io::Error::other("a class is a folder, a zip or a tar.gz"));
        }
        Some((kind, stem)) => {
            ArchiveFile::new(kind, stem, path.to_owned()).with_code_page(code_page)
        }
    };
    let mut destination = Destination::new(into, LIMIT);
    let allowance = Allowance::for_copies(0);
    let mut may_be_garbled = false;
    Walk::open(archive, &allowance)?.for_each(|member| {
        may_be_garbled |= member.entry.may_be_garbled;
        add_member(&mut destination, member)
    })?;
    Ok(Unpacked { left_out: destination.into_left_out(), may_be_garbled })
}

fn add_member(destination: &mut Destination<'_>, mut member: Member<'_>) -> io::Result<()> {
    let entry = &member.entry;
    let to = destination.top().join(&entry.name);
    if entry.leads_out {
        destination.leave_out(&to, Reason::LeadsOut);
        return member.pass_over();
    }
    // Git's own files are not needed, but their folder shows that this is a cloned repository.
    if entry.name.ends_with("/.git/HEAD") && destination.count_a_file().is_ok() {
        _ = fs::create_dir_all(to.with_file_name(""));
    }
    // The first part is a student's name, which may be anything.
    if entry.name.is_empty() || entry.parts().skip(1).any(is_passed_over) {
        return member.pass_over();
    }
    if entry.is_folder {
        // An empty folder is a student too.
        if destination.count_a_file().is_ok() {
            _ = fs::create_dir_all(to);
        }
        return Ok(());
    }
    add_file(destination, member, &to)
}

fn add_file(
    destination: &mut Destination<'_>,
    mut member: Member<'_>,
    to: &Path,
) -> io::Result<()> {
    destination.count_a_file()?;
    let (name, size, is_executable) =
        (file_name(to), member.entry.size, member.entry.is_executable);
    let limit = if Archive::named(&name).is_some() { MAX_ARCHIVE_BYTES } else { MAX_STUDENT_BYTES };
    if size > limit || is_large_media(&name, size) {
        // Its name and its size stay, so that it is dealt with in the student's turn.
        return destination.write_placeholder(to, size.min(limit + 1));
    }
    destination.write(to, member.contents()?.take(limit + 1), is_executable)
}
