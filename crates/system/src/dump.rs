//! The folder that `ANYWARP_DUMP` names, in which each stage of compilation leaves its result.

use std::path::PathBuf;

use crate::Digest;

/// Files that belong together.
pub struct Dump(PathBuf);

impl Dump {
    /// The files for something with this name and `identity`, if the user wants any.
    pub fn new(name: &str, identity: impl AsRef<[u8]>) -> Option<Self> {
        let folder =
            PathBuf::from(std::env::var_os("ANYWARP_DUMP").filter(|folder| !folder.is_empty())?);
        let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
        let name: String = name.rsplit('/').next()?.chars().map(plain).take(100).collect();
        Some(Self(folder.join(format!("{name}-{:08x}", Digest::of(identity).0 as u32))))
    }

    /// Writes one of them, or says why not.
    pub fn write(&self, extension: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.with_extension(extension);
        let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        if let Err(error) = made.and_then(|()| std::fs::write(&path, contents)) {
            crate::report(format_args!("ANYWARP_DUMP: cannot write {}: {error}", path.display()));
        }
    }
}
