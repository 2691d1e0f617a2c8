//! The disk cache: blobs filed by kind and key.
//!
//! The cache is disposable. A blob is written atomically and carries a checksum that covers its
//! key, so a damaged, misplaced or unwritable one is a miss and never a wrong answer. Blobs hold
//! code that will be run, so a folder that other users can write to is not used.

mod held;
mod room;

use std::fmt::Display;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, io};

use crate::{Digest, Hasher, files, os};
pub use held::Held;
pub use room::{Entry, LIMIT_VARIABLE, limit};

/// The variable that names the cache folder.
pub const VARIABLE: &str = "ANYWARP_CACHE";

/// The subfolders. Nothing is ever removed from any other.
pub const KINDS: [&str; 9] = [
    "kernels",
    "libraries",
    "nvrtc",
    "nvvm",
    "openings",
    "preludes",
    "programs",
    "torch",
    "vulkan",
];

const CHECKSUM_BYTES: usize = 16;

/// Reads a blob from the user's cache. The key may have any length.
pub fn read(kind: &str, key: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    Cache::of_user().read(kind, key)
}

/// Writes a blob to the user's cache, if that can be done.
pub fn write(kind: &str, key: impl AsRef<[u8]>, bytes: &[u8]) {
    let _ = Cache::of_user().write(kind, key, bytes);
}

/// A cache folder, with one subfolder per kind of blob.
#[derive(Clone, Debug)]
pub struct Cache {
    root: PathBuf,
}

impl Cache {
    /// The folder that [`VARIABLE`] names, or else the user's own.
    pub fn of_user() -> Self {
        let chosen = env::var_os(VARIABLE).filter(|name| !name.is_empty());
        let root = chosen
            .and_then(|name| std::path::absolute(name).ok())
            .or_else(|| Some(os::user_cache_folder()?.join("anywarp")))
            .unwrap_or_else(|| files::fallback_folder().join("cache"));
        Self::at(root)
    }

    /// The cache in `root`, which need not exist yet.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// Where the cache is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The private subfolder for one of [`KINDS`], made if it is missing.
    pub fn folder(&self, kind: &str) -> io::Result<PathBuf> {
        debug_assert!(KINDS.contains(&kind), "{kind} is missing from the cache's kinds");
        self.check_private(kind)?;
        let folder = self.root.join(kind);
        files::create_private_folder(&folder)?;
        Ok(folder)
    }

    /// Fails if another user could put something among the entries of `kind`.
    pub fn check_private(&self, kind: &str) -> io::Result<()> {
        let checks = [os::check_guarded(&self.root), os::check_private(&self.root.join(kind))];
        let is_missing = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
        checks.into_iter().filter_map(Result::err).find(|it| !is_missing(it)).map_or(Ok(()), Err)
    }

    /// The entry with this file name and its contents, which the caller must check.
    pub fn read_file(&self, kind: &str, name: &str) -> Option<(Held, Vec<u8>)> {
        self.check_private(kind).inspect_err(|error| self.complain(error)).ok()?;
        let folder = self.root.join(kind);
        let path = folder.join(name);
        let is_safe = |file: &_| os::is_trusted(file) && !os::is_exposed(file, &folder);
        let mut file = held::open(&path).ok().filter(is_safe)?;
        room::note_use(&file);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        Some((Held::new(path, file), bytes))
    }

    /// Stores the entry that `make` writes, whose contents have this size and digest. Its file name
    /// is digests with hyphens between them.
    pub fn write_file(
        &self,
        kind: &str,
        name: &str,
        (bytes, digest): (usize, Digest),
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<Held> {
        let stored = self.folder(kind).and_then(|folder| {
            files::check_size(bytes)?;
            self.make_room(bytes as u64, digest);
            let path = folder.join(name);
            let file = files::replace_with(&path, |new| make(new).and_then(|()| held::open(new)))?;
            Ok(Held::new(path, file))
        });
        stored.inspect_err(|error| self.complain(error))
    }

    /// The blob last written under `kind` and `key`, if it is there and intact.
    pub fn read(&self, kind: &str, key: impl AsRef<[u8]>) -> Option<Vec<u8>> {
        let key = Digest::of(key);
        let (_, mut bytes) = self.read_file(kind, &key.to_string())?;
        let stored = bytes.split_off(bytes.len().checked_sub(CHECKSUM_BYTES)?);
        (stored == checksum(key, &bytes).to_bytes()).then_some(bytes)
    }

    /// Stores a blob under `kind` and `key`.
    pub fn write(&self, kind: &str, key: impl AsRef<[u8]>, bytes: &[u8]) -> io::Result<()> {
        let key = Digest::of(key);
        let checksum = checksum(key, bytes);
        let contents = [bytes, &checksum.to_bytes()].concat();
        let make = |path: &Path| fs::write(path, &contents);
        self.write_file(kind, &key.to_string(), (contents.len(), checksum), make).map(drop)
    }

    fn complain(&self, error: &io::Error) {
        // It may be deleted at any time.
        if error.kind() != io::ErrorKind::NotFound {
            warn_once(format_args!(
                "the cache in {} cannot be used: {error}; {VARIABLE} can name another folder",
                self.root.display()
            ));
        }
    }
}

fn warn_once(message: impl Display) {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    if !HAS_WARNED.swap(true, Ordering::Relaxed) {
        crate::report(format_args!("warning: {message}"));
    }
}

fn checksum(key: Digest, bytes: &[u8]) -> Digest {
    Hasher::new().field(key.to_bytes()).field(bytes).finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Scratch;

    fn blob_path(cache: &Cache, key: &str) -> PathBuf {
        cache.root().join("kernels").join(Digest::of(key).to_string())
    }

    #[test]
    fn a_blob_comes_back_under_its_own_kind_and_key() {
        let scratch = Scratch::new().unwrap();
        let cache = Cache::at(scratch.path().join("new folder"));
        cache.write("kernels", "key", b"code").unwrap();
        assert_eq!(cache.read("kernels", "key").as_deref(), Some(&b"code"[..]));
        assert_eq!(cache.read("kernels", "other"), None);
        assert_eq!(cache.read("vulkan", "key"), None);
    }

    #[test]
    fn a_damaged_or_misplaced_blob_is_a_miss() {
        let scratch = Scratch::new().unwrap();
        let cache = Cache::at(scratch.path());
        cache.write("kernels", "key", b"code").unwrap();
        let intact = fs::read(blob_path(&cache, "key")).unwrap();
        for at in 0..intact.len() {
            let mut flipped = intact.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &intact[..at]] {
                fs::write(blob_path(&cache, "key"), damaged).unwrap();
                assert_eq!(cache.read("kernels", "key"), None);
            }
        }
        fs::write(blob_path(&cache, "other"), intact).unwrap();
        assert_eq!(cache.read("kernels", "other"), None);
    }

    #[test]
    fn an_unwritable_cache_only_misses() {
        let scratch = Scratch::new().unwrap();
        let file = scratch.path().join("file");
        fs::write(&file, "").unwrap();
        let cache = Cache::at(file);
        assert!(cache.write("kernels", "key", b"code").is_err());
        assert_eq!(cache.read("kernels", "key"), None);
    }
}
