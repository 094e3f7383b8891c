//! Reading and writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::model::{Error, ErrorKind, Result, limits};

/// An I/O failure as an error that names the file, such as "cannot read: ...".
pub fn failure(path: &Path, doing: &str, cause: io::Error) -> Error {
    Error::caused(ErrorKind::Io, doing, cause).in_file(path.display())
}

/// The file's bytes, unless there are more than `limit`.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let fail = |cause| failure(path, "read", cause);
    let file = File::open(path).map_err(fail)?;
    let size = file.metadata().map_err(fail)?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve(size as usize);
        // A pipe has no size, so the read is capped too.
        file.take(limit + 1).read_to_end(&mut bytes).map_err(fail)?;
    }
    limits::check_file(size.max(bytes.len() as u64), limit).map_err(|error| error.in_file(path.display()))?;
    Ok(bytes)
}

/// The path's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The files in a folder that end in one of `extensions`, in order of name.
pub fn list(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.map_err(|cause| failure(folder, "read", cause))?;
    paths.retain(|path| extensions.contains(&extension(path).as_str()));
    paths.sort();
    Ok(paths)
}

/// Where a write really lands: through links, not over them, even if the last leads to no file yet.
fn destination(path: &Path) -> PathBuf {
    /// As many as Linux follows, so that a circle of links ends.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_beside(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    let old = fs::symlink_metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let draft =
        tempfile::Builder::new().prefix(".elocast-").make_in(folder_of(target), |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

/// Fails now if [`replace`] would, so that long work is not wasted.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_beside(&destination(path)).map(drop).map_err(|cause| failure(path, "write", cause))
}

/// Puts `bytes` at `path` whole, or leaves what was there.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    swap_in(path, bytes, sync)?;
    // The new name survives a power cut only once its folder is on disk. Windows cannot open a folder as a file, and
    // the bytes are in place whatever happens here.
    let _ = File::open(folder_of(&destination(path))).and_then(|folder| folder.sync_all());
    Ok(())
}

/// macOS asks the drive itself to flush, which network and FAT volumes may not support.
fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|cause| if cause.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(cause) })
}

/// As [`replace`], but a file that is there already may hold results entered by hand, so it is left alone.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let _lock = lock(path)?;
    check_is_new(path).and_then(|()| replace(path, bytes))
}

/// Fails if writing `new` would replace other contents.
pub fn check_loses_nothing(path: &Path, new: &[u8]) -> Result<()> {
    let differs = path.is_file() && std::fs::read(path).is_ok_and(|old| !old.is_empty() && old != new);
    if differs { check_is_new(path) } else { Ok(()) }
}

/// Fails now if [`create`] would find a file there.
pub fn check_is_new(path: &Path) -> Result<()> {
    if path.exists() {
        let message = "the file exists, and may hold results entered by hand; remove it or choose another name";
        return Err(Error::of(ErrorKind::AlreadyExists, message).in_file(path.display()));
    }
    Ok(())
}

/// As [`replace`], for what can be made again: it does not wait for the disk, and it may go to a device or a pipe.
pub fn replace_quickly(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes).map_err(|cause| failure(path, "write", cause));
    }
    swap_in(path, bytes, |_| Ok(()))
}

fn swap_in(path: &Path, bytes: &[u8], settle: impl Fn(&File) -> io::Result<()>) -> Result<()> {
    let target = destination(path);
    let write = || -> io::Result<()> {
        let mut draft = draft_beside(&target)?;
        draft.write_all(bytes)?;
        settle(draft.as_file())?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| failure(path, "write", cause))
}

/// A file that is written bit by bit. Its path keeps what it had until [`Draft::finish`].
pub struct Draft {
    path: PathBuf,
    draft: tempfile::NamedTempFile,
}

impl Draft {
    /// The draft, and the file to write it through.
    pub fn new(path: &Path) -> Result<(Self, File)> {
        let opened = draft_beside(&destination(path)).and_then(|draft| Ok((draft.as_file().try_clone()?, draft)));
        let (file, draft) = opened.map_err(|cause| failure(path, "write", cause))?;
        Ok((Self { path: path.to_owned(), draft }, file))
    }

    pub fn finish(self) -> Result<()> {
        self.draft.persist(destination(&self.path)).map(drop).map_err(|cause| failure(&self.path, "write", cause.error))
    }
}

/// Neither need exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let whole = |path: &Path| {
        let target = destination(path);
        target.canonicalize().ok().or_else(|| Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?)))
    };
    whole(one).is_some_and(|one| Some(one) == whole(other))
}

/// Held from reading a file until it is replaced, so that two writers take turns.
pub struct FileLock {
    _file: File,
}

/// The lock lives in a hidden neighbour, as [`replace`] swaps the file itself.
fn lock_file(path: &Path) -> PathBuf {
    neighbour(path, "lock")
}

/// The hidden path beside a file, such as `.club.trf.lock`.
pub fn neighbour(path: &Path, ending: &str) -> PathBuf {
    let target = destination(path);
    target.with_file_name(format!(".{}.{ending}", target.file_name().unwrap_or_default().to_string_lossy()))
}

/// Whether the file is one that commands have changed under a lock: a ledger, or an event under way.
pub fn is_kept(path: &Path) -> bool {
    path.exists() && lock_file(path).exists()
}

/// Waits for the locks on two files, always in one order, so that two writers cannot each hold one.
pub fn lock_both(one: &Path, other: &Path) -> Result<[FileLock; 2]> {
    let mut paths = [one, other];
    paths.sort_by_key(|path| path.canonicalize().ok());
    Ok([lock(paths[0])?, lock(paths[1])?])
}

/// Waits for the lock on `path`.
pub fn lock(path: &Path) -> Result<FileLock> {
    let neighbour = lock_file(path);
    let take = || -> io::Result<FileLock> {
        // Windows locks a file that is open to read or to write, but not one open only to append. Another user's lock
        // may be read-only, which is enough to take it.
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&neighbour)
            .or_else(|cause| File::open(&neighbour).map_err(|_| cause))?;
        file.lock()?;
        Ok(FileLock { _file: file })
    };
    take().map_err(|cause| failure(path, "lock", cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_write_goes_through_a_dangling_link_and_not_round_a_circle() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, circle] = ["link", "target", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("target", &link).unwrap();
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink() && read(&target, 3).unwrap() == b"new");
        assert!(replace(&circle, b"new").is_err() && circle.is_symlink());
    }

    #[test]
    fn a_refused_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        replace(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(replace(&path, b"new").unwrap_err().to_string().contains("read-only"));
        assert_eq!(read(&path, 3).unwrap(), b"old");
        assert!(read(&path, 2).unwrap_err().to_string().contains("limit"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
