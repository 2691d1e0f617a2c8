//! The disk cache: blobs filed by kind and key.
//!
//! The cache is disposable. A blob is written atomically and carries a checksum that covers its
//! key, so a damaged, misplaced or unwritable one is a miss and never a wrong answer. Blobs hold
//! code that will be run, so those that another user made are ignored.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::{Digest, Hasher, files, os};

/// The variable that names the cache folder.
pub const VARIABLE: &str = "ANYWARP_CACHE";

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

    /// The private subfolder for `kind`, made if it is missing.
    pub fn folder(&self, kind: &str) -> io::Result<PathBuf> {
        let folder = self.root.join(kind);
        files::create_private_folder(&folder)?;
        Ok(folder)
    }

    /// Whether a file in a kind's subfolder is the cache's own: its name is made of digests.
    pub fn is_entry(path: &Path) -> bool {
        let is_digest = |part: &str| part.len() == 32 && u128::from_str_radix(part, 16).is_ok();
        path.file_name().is_some_and(|name| name.to_string_lossy().split('-').all(is_digest))
    }

    /// The blob last written under `kind` and `key`, if it is there and intact.
    pub fn read(&self, kind: &str, key: impl AsRef<[u8]>) -> Option<Vec<u8>> {
        let key = Digest::of(key);
        let mut file = File::open(self.root.join(kind).join(key.to_string())).ok()?;
        os::is_trusted(&file).then_some(())?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let stored = bytes.split_off(bytes.len().checked_sub(CHECKSUM_BYTES)?);
        (stored == checksum(key, &bytes)).then_some(bytes)
    }

    /// Stores a blob under `kind` and `key`.
    pub fn write(&self, kind: &str, key: impl AsRef<[u8]>, bytes: &[u8]) -> io::Result<()> {
        let key = Digest::of(key);
        let path = self.folder(kind)?.join(key.to_string());
        files::write_atomically(&path, &[bytes, &checksum(key, bytes)].concat())
    }
}

fn checksum(key: Digest, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Hasher::new().field(key.to_bytes()).field(bytes).finish().to_bytes()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::files::Scratch;

    fn blob_path(cache: &Cache, key: &str) -> PathBuf {
        cache.root().join("kind").join(Digest::of(key).to_string())
    }

    #[test]
    fn a_blob_comes_back_under_its_own_kind_and_key() {
        let scratch = Scratch::new().unwrap();
        let cache = Cache::at(scratch.path().join("new folder"));
        cache.write("kind", "key", b"code").unwrap();
        assert_eq!(cache.read("kind", "key").as_deref(), Some(&b"code"[..]));
        assert_eq!(cache.read("kind", "other"), None);
        assert_eq!(cache.read("other", "key"), None);
    }

    #[test]
    fn a_damaged_or_misplaced_blob_is_a_miss() {
        let scratch = Scratch::new().unwrap();
        let cache = Cache::at(scratch.path());
        cache.write("kind", "key", b"code").unwrap();
        let intact = fs::read(blob_path(&cache, "key")).unwrap();
        for at in 0..intact.len() {
            let mut flipped = intact.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &intact[..at]] {
                fs::write(blob_path(&cache, "key"), damaged).unwrap();
                assert_eq!(cache.read("kind", "key"), None);
            }
        }
        fs::write(blob_path(&cache, "other"), intact).unwrap();
        assert_eq!(cache.read("kind", "other"), None);
    }

    #[test]
    fn an_unwritable_cache_only_misses() {
        let scratch = Scratch::new().unwrap();
        let file = scratch.path().join("file");
        fs::write(&file, "").unwrap();
        let cache = Cache::at(file);
        assert!(cache.write("kind", "key", b"code").is_err());
        assert_eq!(cache.read("kind", "key"), None);
    }
}
