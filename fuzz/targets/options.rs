//! Any command line is read or refused. An input is arguments between spaces and then, after a
//! NUL, the contents of the options file `f`.

#![no_main]

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use anywarp_toolchain::options::{Options, Personality};

/// Enters a folder that holds nothing else.
static FILE: LazyLock<PathBuf> = LazyLock::new(|| {
    fs::create_dir_all("options-files").unwrap();
    env::set_current_dir("options-files").unwrap();
    "f".into()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With no slash, no input can name a file outside that folder.
    let bytes: Vec<_> = bytes.iter().map(|&byte| if byte == b'/' { b'_' } else { byte }).collect();
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let words = parts.next().unwrap_or_default().split(|&byte| byte == b' ');
    let arguments: Vec<_> = words.map(|word| OsString::from_vec(word.into())).collect();
    let path = &*FILE;
    let written = parts.next().map(|contents| fs::write(path, contents).unwrap());
    for personality in [Personality::Nvcc, Personality::Hipcc, Personality::Nvrtc] {
        if let Err(error) = Options::parse(personality, &arguments) {
            assert!(!error.to_string().is_empty());
        }
    }
    assert!(Options::leading_flag(&arguments).unwrap_or(0) <= arguments.len().min(2));
    if written.is_some() {
        fs::remove_file(path).unwrap();
    }
});
