//! The link between a tool's command and the processes that it starts.
//!
//! Environment variables name the tool and a folder. Each process appends records to a file of its
//! own there, one JSON value to a line and unbuffered, so that a crash loses none.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

use serde_json::Value;

const TOOL_VARIABLE: &str = "ANYWARP_TOOL";
const FOLDER_VARIABLE: &str = "ANYWARP_TOOL_FOLDER";
const SETTINGS_FILE: &str = "settings.json";
const RECORDS_EXTENSION: &str = "records";

/// Whether this process was started under `tool`.
pub(crate) fn is_under(tool: &str) -> bool {
    env::var_os(TOOL_VARIABLE).is_some_and(|name| name == tool)
}

/// Whether this process was started under any tool.
pub fn is_watched() -> bool {
    env::var_os(TOOL_VARIABLE).is_some()
}

/// The command's end.
pub struct Session {
    tool: &'static str,
    folder: PathBuf,
}

impl Session {
    /// Prepares an empty folder, whose path is absolute. Every process gets `settings`.
    pub fn new(tool: &'static str, folder: &Path, settings: &Value) -> io::Result<Self> {
        fs::write(folder.join(SETTINGS_FILE), settings.to_string())?;
        Ok(Self { tool, folder: folder.to_owned() })
    }

    /// The variables that switch the tool on in a process and its descendants.
    pub fn environment(&self) -> [(&'static str, OsString); 2] {
        [(TOOL_VARIABLE, self.tool.into()), (FOLDER_VARIABLE, self.folder.clone().into())]
    }

    /// The records of each process that used CUDA, by process number. A line cut short is left out.
    pub fn records(&self) -> io::Result<Vec<Vec<Value>>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            paths
                .extend(path.extension().is_some_and(|it| it == RECORDS_EXTENSION).then_some(path));
        }
        paths.sort();
        let parse = |bytes: Vec<u8>| {
            let lines = bytes.split(|&byte| byte == b'\n');
            lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()
        };
        paths.iter().map(|path| fs::read(path).map(parse)).collect()
    }
}

/// A process's end.
pub struct Channel {
    /// What the command gave to [`Session::new`].
    pub settings: Value,
    records: File,
}

impl Channel {
    /// The tool's name and the channel, if this process was started under one.
    pub(crate) fn from_environment() -> Result<Option<(String, Self)>, String> {
        let (Ok(tool), Some(folder)) = (env::var(TOOL_VARIABLE), env::var_os(FOLDER_VARIABLE))
        else {
            return Ok(None);
        };
        match Self::open(Path::new(&folder)) {
            Ok(channel) => Ok(Some((tool, channel))),
            Err(error) => Err(format!("`anywarp {tool}` cannot use {}: {error}", folder.display())),
        }
    }

    fn open(folder: &Path) -> io::Result<Self> {
        let settings = serde_json::from_slice(&fs::read(folder.join(SETTINGS_FILE))?)?;
        let path = folder.join(format!("{:010}.{RECORDS_EXTENSION}", process::id()));
        Ok(Self { settings, records: File::options().create(true).append(true).open(path)? })
    }

    /// Sends a record to the command. Any thread may.
    pub fn send(&self, record: &Value) {
        if let Err(error) = (&self.records).write_all(format!("{record}\n").as_bytes()) {
            anywarp_runtime::report(format_args!("a result could not be saved: {error}"));
        }
    }
}
