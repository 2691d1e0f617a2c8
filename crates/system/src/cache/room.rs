//! The size of the cache: its limit, what it holds, and which entries make room.

use std::fs::{self, DirEntry, File, FileTimes, Metadata};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, io};

use super::{Cache, KINDS, held};
use crate::{Digest, files};

/// The variable that limits the size of the cache.
pub const LIMIT_VARIABLE: &str = "ANYWARP_CACHE_LIMIT";

const DEFAULT_LIMIT: u64 = 2 << 30;
/// A file takes whole blocks of the disk.
const BLOCK: u64 = 4096;
/// Looking at thousands of files takes as long as a compilation, so it happens about this many times
/// while the cache fills once. Each look frees a quarter, which the next is all but sure to precede.
const SURVEYS: u64 = 32;
/// A use this soon after another is not noted.
const USE_RESOLUTION: Duration = Duration::from_secs(60);

/// A file of the cache.
#[derive(Debug)]
pub struct Entry {
    /// Where it is.
    pub path: PathBuf,
    /// The room that it takes.
    pub bytes: u64,
    used: SystemTime,
}

impl Entry {
    /// Removes it unless a process is using it, and gives whether it is gone.
    pub fn remove(&self) -> io::Result<bool> {
        held::remove(&self.path)
    }
}

/// The most bytes that the cache keeps, or what is wrong with [`LIMIT_VARIABLE`].
pub fn limit() -> Result<u64, String> {
    let Some(text) = env::var_os(LIMIT_VARIABLE).filter(|text| !text.is_empty()) else {
        return Ok(DEFAULT_LIMIT);
    };
    let size = text.to_str().and_then(parse_size);
    size.ok_or_else(|| format!("{LIMIT_VARIABLE} is {text:?}, and takes a size such as 500M or 4G"))
}

fn parse_size(text: &str) -> Option<u64> {
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let power = "KMG".find(&unit.to_ascii_uppercase())? + 1;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power))
}

fn last_use(metadata: &Metadata) -> SystemTime {
    metadata.accessed().ok().max(metadata.modified().ok()).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// The system's own note of a read is a day coarse, or absent.
pub(super) fn note_use(file: &File) {
    let age = file.metadata().ok().and_then(|metadata| last_use(&metadata).elapsed().ok());
    if age.is_some_and(|age| age > USE_RESOLUTION) {
        // A cache that cannot be written loses nothing either.
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::now()));
    }
}

/// The user chooses the folder, and may keep other things in it. Our names are made of digests.
fn is_ours(file: &DirEntry) -> bool {
    let is_digest = |part: &str| part.len() == 32 && part.bytes().all(|it| it.is_ascii_hexdigit());
    file.file_name().to_string_lossy().split('-').all(is_digest)
}

impl Cache {
    /// The entries of one of [`KINDS`].
    pub fn entries(&self, kind: &str) -> Vec<Entry> {
        let files = fs::read_dir(self.root.join(kind)).into_iter().flatten().flatten();
        let entry = |file: DirEntry| {
            let metadata = file.metadata().ok().filter(Metadata::is_file)?;
            let bytes = metadata.len().next_multiple_of(BLOCK);
            Some(Entry { path: file.path(), bytes, used: last_use(&metadata) })
        };
        files.filter(is_ours).filter_map(entry).collect()
    }

    /// Removes the half-written files of processes that were killed.
    pub fn sweep(&self) {
        KINDS.iter().for_each(|kind| files::sweep(&self.root.join(kind)));
    }

    /// Precedes the writing of an entry whose contents have this size and digest.
    pub(super) fn make_room(&self, bytes: u64, digest: Digest) {
        let limit = limit().inspect_err(|it| super::warn_once(it)).unwrap_or(DEFAULT_LIMIT);
        let bytes = bytes.next_multiple_of(BLOCK);
        // A digest is as good as random, so this chance is in proportion to the size.
        if digest.0 as u64 % (limit / SURVEYS).max(1) < bytes {
            self.sweep();
            self.shrink_to((limit - limit / 4).saturating_sub(bytes));
        }
    }

    fn shrink_to(&self, bytes: u64) {
        let mut entries: Vec<_> = KINDS.iter().flat_map(|kind| self.entries(kind)).collect();
        entries.sort_by_key(|entry| entry.used);
        let mut total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        for entry in entries {
            if total > bytes && entry.remove().unwrap_or(false) {
                total -= entry.bytes;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Scratch;

    #[test]
    fn a_size_needs_a_unit() {
        assert_eq!(["0K", "3k", "500M"].map(parse_size), [0, 3 << 10, 500 << 20].map(Some));
        for text in ["", "G", "500", "-1G", "1.5G", "2é", "99999999999999G"] {
            assert_eq!(parse_size(text), None, "{text}");
        }
    }

    #[test]
    fn the_least_recently_used_of_any_kind_makes_room() {
        let scratch = Scratch::new().unwrap();
        let cache = Cache::at(scratch.path());
        let blobs = [("kernels", "oldest"), ("vulkan", "old"), ("kernels", "new")];
        for ((kind, key), hours) in blobs.into_iter().zip([4, 3, 2]) {
            cache.write(kind, key, b"code").unwrap();
            let ago = |hours: u64| SystemTime::now() - Duration::from_secs(3600 * hours);
            let times = FileTimes::new().set_modified(ago(hours + 1)).set_accessed(ago(hours));
            let path = cache.root().join(kind).join(Digest::of(key).to_string());
            File::options().write(true).open(path).unwrap().set_times(times).unwrap();
        }
        cache.read("kernels", "oldest").unwrap();
        cache.shrink_to(2 * BLOCK);
        assert_eq!(blobs.map(|(kind, key)| cache.read(kind, key).is_some()), [true, false, true]);
    }

    #[test]
    fn an_entry_that_is_held_stays() {
        let scratch = Scratch::new().unwrap();
        let cache = Cache::at(scratch.path());
        let digest = Digest::of("header");
        let (name, make) = (digest.to_string(), |path: &_| fs::write(path, "header"));
        let written = cache.write_file("preludes", &name, (6, digest), make).unwrap();
        cache.shrink_to(0);
        let (found, _) = cache.read_file("preludes", &name).unwrap();
        drop(written);
        cache.shrink_to(0);
        assert!(found.path().exists());
        drop(found);
        cache.shrink_to(0);
        assert!(cache.entries("preludes").is_empty());
    }
}
