//! Reads, writes and removes our copies of a submission, in which a program may have done anything.

use std::collections::HashSet;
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
    let mut bytes = Vec::with_capacity(16 << 10);
    fs::File::open(path)?.take(1 << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether the file at `path` holds `bytes` and no more, and can be written to.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    let Ok(file) = fs::File::options().read(true).write(true).open(path) else {
        return false;
    };
    let mut held = Vec::with_capacity(bytes.len() + 1);
    file.take(bytes.len() as u64 + 1).read_to_end(&mut held).is_ok() && held == bytes
}

/// Writes a file and the folders above it.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    fs::write(path, &bytes).or_else(|_| {
        remove(path);
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, &bytes)
    })
}

/// Empties `folder` of all but the regular files that `is_kept`, by their name and path, and the folders
/// above those. Returns their names. Links are never followed.
pub fn remove_all_but(
    folder: &Path,
    is_kept: impl Fn(&str, &Path) -> bool,
) -> io::Result<HashSet<String>> {
    let mut kept = HashSet::new();
    for entry in WalkDir::new(folder).follow_root_links(false).min_depth(1).contents_first(true) {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type());
        if kind.is_dir() {
            if !kept.iter().any(|name| folder.join(name).starts_with(path)) {
                fs::remove_dir(path)?;
            }
        } else if let Some(name) = name_within(folder, path)
            && kind.is_file()
            && is_kept(&name, path)
        {
            kept.insert(name);
        } else {
            fs::remove_file(path)?;
        }
    }
    Ok(kept)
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
