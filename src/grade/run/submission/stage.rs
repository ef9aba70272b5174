//! Reads, writes and removes our copies of a submission, in which a program may have done anything.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use walkdir::WalkDir;

/// How many files a student may hand in.
pub const MAX_FILES: usize = 2000;
/// A program could nest folders deeply enough to overflow our stack.
const MAX_UNLOCKED_DEPTH: usize = 256;

/// Lets the owner read, write and run or enter `path`.
pub fn make_executable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(not(unix))]
    path.metadata().map(drop)
}

/// The regular files below `folder`, as sorted paths from it. Links are never followed.
pub fn list(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).take(4 * MAX_FILES);
    files.filter_map(|file| name_within(folder, file.path())).collect()
}

/// The path from `folder` with `/` between its parts, unless it is not Unicode.
fn name_within(folder: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// The first MiB of a file, which is more than any source or save of a student's.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(1 << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file and the folders above it.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    fs::write(path, &bytes).or_else(|_| {
        remove(path);
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, &bytes)
    })
}

/// Removes a folder, even one in which a program has taken our permissions away.
pub fn remove(folder: &Path) {
    let removed = fs::remove_dir_all(folder);
    if removed.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied) {
        unlock(folder, MAX_UNLOCKED_DEPTH);
        let _ = fs::remove_dir_all(folder);
    }
}

fn unlock(folder: &Path, depth: usize) {
    if depth == 0 || make_executable(folder).is_err() {
        return;
    }
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())) {
        unlock(&entry.path(), depth - 1);
    }
}
