//! cuBLASLt's log, which has a line for each product from the level of traces up.
#![allow(missing_docs)]

use std::fmt::Arguments;
use std::fs::File;
use std::io::Write;

use anywarp_abi::*;
use parking_lot::Mutex;

use crate::support::Call;

const TRACE: i32 = 2;

/// The level, and the file that takes the place of standard output.
static LOG: Mutex<(i32, Option<File>)> = Mutex::new((0, None));

pub fn cublasLtLoggerSetLevel(_: Call, level: i32) -> Result {
    require((0..=5).contains(&level)).map(|()| LOG.lock().0 = level)
}

pub fn cublasLtLoggerOpenFile(_: Call, path: Ptr<u8>) -> Result {
    LOG.lock().1 = Some(File::create(path.text()?).or(Err(Error::InvalidValue))?);
    Ok(())
}

pub(super) fn trace(line: Arguments) {
    // A log that cannot be written is no reason to fail.
    let _ = match &mut *LOG.lock() {
        (..TRACE, _) => Ok(()),
        (_, Some(file)) => writeln!(file, "{line}"),
        (_, None) => writeln!(std::io::stdout(), "{line}"),
    };
}
