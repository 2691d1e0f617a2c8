//! Cached files that other programs must open by name: built programs and precompiled headers.
//!
//! Each is kept with the state of every file that it was made from, and of every place where a
//! file was looked for in vain. It is used only while all of these, and its own checksum, hold.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anywarp_system::Digest;
use anywarp_system::cache::{Cache, Held};
use anywarp_system::files::is_executable;

use crate::os;

/// Files' time stamps may be this coarse, so a younger file is compared by its contents.
const STAMP_RESOLUTION: Duration = Duration::from_secs(3);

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

    fn name(&self, contents: Digest) -> String {
        format!("{}-{contents}", self.key)
    }

    /// The artifact and the files that it was made from, if none of them has changed.
    pub fn find(&self) -> Option<(Held, Vec<PathBuf>)> {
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
        let (file, bytes) = self.cache.read_file(self.kind, &self.name(contents))?;
        (Digest::of(bytes) == contents).then_some((file, inputs))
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
    pub fn keep(&self, file: &Path, inputs: &[PathBuf], started: SystemTime) -> Option<Held> {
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
        let (name, summary) = (self.name(contents), (bytes.len(), contents));
        let copy = |temporary: &Path| fs::copy(file, temporary).map(drop);
        let kept = match self.cache.read_file(self.kind, &name) {
            // Another process has made the same, and may be using it.
            Some((same, found))
                if found == bytes && is_executable(same.path()) == is_executable(file) =>
            {
                same
            }
            _ => self.cache.write_file(self.kind, &name, summary, copy).ok()?,
        };
        if !edited_meanwhile {
            self.cache.write(self.kind, self.key.to_bytes(), &record).ok()?;
        }
        Some(kept)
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
