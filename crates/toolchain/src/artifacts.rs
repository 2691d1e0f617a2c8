//! Cached files that other programs must open by name: built programs and precompiled headers.
//!
//! Each is kept with the state of every file that it was made from, and of every place where a
//! file was looked for in vain. It is used only while all of these, and its own checksum, hold.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anywarp_system::Digest;
use anywarp_system::cache::Cache;
use anywarp_system::files::replace_with;

use crate::os;

/// Files' time stamps may be this coarse, so a younger file is compared by its contents.
const STAMP_RESOLUTION: Duration = Duration::from_secs(3);

/// Each kind keeps about this many bytes; the oldest artifacts make room.
const BYTES_PER_KIND: u64 = 512 << 20;

/// Looking at thousands of files takes as long as a compilation, so room is made about once for this
/// many bytes kept.
const BYTES_PER_SURVEY: u128 = 16 << 20;

/// The place of one artifact in the cache.
pub(crate) struct Artifact {
    cache: Cache,
    kind: &'static str,
    key: Digest,
}

impl Artifact {
    pub fn new(kind: &'static str, key: Digest) -> Self {
        Self { cache: Cache::of_user(), kind, key }
    }

    fn path(&self, contents: Digest) -> PathBuf {
        self.cache.root().join(self.kind).join(format!("{}-{contents}", self.key))
    }

    /// The artifact and the files that it was made from, if none of them has changed.
    pub fn find(&self) -> Option<(PathBuf, Vec<PathBuf>)> {
        let record = self.cache.read(self.kind, self.key.to_bytes())?;
        let (contents, record) = record.split_first_chunk()?;
        let contents = Digest(u128::from_le_bytes(*contents));
        let mut fields = record.split(|&byte| byte == 0);
        let mut inputs = Vec::new();
        while let (Some(input), Some(recorded)) = (fields.next(), fields.next()) {
            let input = PathBuf::from(os::text(input));
            let by_contents = recorded.starts_with(b"#");
            (state(&input, by_contents).as_bytes() == recorded).then_some(())?;
            inputs.push(input);
        }
        let path = self.path(contents);
        (Digest::of(fs::read(&path).ok()?) == contents).then_some((path, inputs))
    }

    /// Whether this key has been asked about before. Asking leaves a mark.
    pub fn was_wanted_before(&self) -> bool {
        let key = self.key.to_bytes();
        let before = self.cache.read(self.kind, key).is_some();
        if !before {
            let _ = self.cache.write(self.kind, key, &[]);
        }
        before
    }

    /// Stores a copy of `file`, whose making from `inputs` began at `started`.
    pub fn keep(&self, file: &Path, inputs: &[PathBuf], started: SystemTime) -> Option<PathBuf> {
        let bytes = fs::read(file).ok()?;
        let contents = Digest::of(&bytes);
        let mut record = contents.to_bytes().to_vec();
        let mut edited_meanwhile = false;
        for input in inputs {
            let changed = fs::metadata(input).map(|metadata| os::change_time(&metadata)).ok();
            edited_meanwhile |= changed.is_some_and(|changed| changed >= started);
            let is_young = changed.is_some_and(|changed| changed + STAMP_RESOLUTION > started);
            for field in [input.as_os_str().as_encoded_bytes(), state(input, is_young).as_bytes()] {
                record.extend(field);
                record.push(0);
            }
        }
        let folder = self.cache.folder(self.kind).ok()?;
        // A digest is as good as random, so this chance is in proportion to the size.
        if contents.0 % BYTES_PER_SURVEY < (bytes.len() + record.len()) as u128 {
            make_room(&folder);
        }
        let path = self.path(contents);
        replace_with(&path, |temporary| fs::copy(file, temporary).map(drop)).ok()?;
        if !edited_meanwhile {
            self.cache.write(self.kind, self.key.to_bytes(), &record).ok()?;
        }
        Some(path)
    }
}

/// Text that changes whenever the file does.
pub(crate) fn stamp(path: &Path) -> String {
    state(path, false)
}

fn state(path: &Path, by_contents: bool) -> String {
    let of_metadata = |file: Metadata| format!("{} {:?}", file.len(), os::change_time(&file));
    let state = if by_contents {
        fs::read(path).map(|bytes| format!("#{}", Digest::of(bytes)))
    } else {
        fs::metadata(path).map(of_metadata)
    };
    state.unwrap_or_else(|_| "absent".to_owned())
}

fn make_room(folder: &Path) {
    let mut files: Vec<_> = (fs::read_dir(folder).into_iter().flatten().flatten())
        .filter(|entry| Cache::is_entry(&entry.path()))
        .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
        .collect();
    files.sort_by_key(|(metadata, _)| std::cmp::Reverse(os::change_time(metadata)));
    let mut total = 0;
    for (metadata, path) in files {
        total += metadata.len();
        if total > BYTES_PER_KIND {
            let _ = fs::remove_file(path);
        }
    }
}
