//! Where the host program is: its call stack, read through its own line tables.

use std::backtrace::Backtrace;
use std::sync::Arc;

use crate::source::Location;

/// Parts of the paths of code that users call but did not write.
const LIBRARY_PATHS: [&str; 14] = [
    "/usr/include/",
    "/include/c++/",
    "/include/anywarp/",
    "/toolkit/include/",
    "/include/cccl/",
    "/cccl-",
    "/sysdeps/",
    "./csu/",
    "./nptl/",
    "./stdlib/",
    "./libio/",
    "./stdio-common/",
    "./string/",
    "./malloc/",
];

/// Whether a source file belongs to the toolkit or the system.
pub fn is_library(file: &str) -> bool {
    file.ends_with(".rs") || LIBRARY_PATHS.iter().any(|part| file.contains(part))
}

/// A thread's call stack. Taking one costs microseconds; reading one costs much more.
#[derive(Clone)]
pub struct CallSite {
    native: Arc<Backtrace>,
    python: Option<Arc<[Location]>>,
}

impl CallSite {
    /// The calling thread's stack.
    pub fn here() -> Self {
        Self { native: Arc::new(Backtrace::force_capture()), python: crate::python::frames() }
    }

    /// The frames in the user's own sources, innermost first.
    pub fn locations(&self) -> Vec<Location> {
        // Python's own C sources are not the user's, and take long to read.
        if let Some(frames) = &self.python {
            return frames.to_vec();
        }
        // The standard library shows its frames as text alone.
        let text = format!("{:#}", self.native);
        // A function's name comes before its place. A launch stub's place is that of its kernel.
        let frames = text.lines().zip(text.lines().skip(1));
        let frames = frames.filter(|(function, _)| !function.contains("__device_stub__"));
        let places = frames.filter_map(|(_, line)| line.trim_start().strip_prefix("at "));
        places.filter_map(parse).filter(|place| !is_library(&place.file)).collect()
    }

    /// The innermost of [`CallSite::locations`].
    pub fn location(&self) -> Option<Location> {
        self.locations().into_iter().next()
    }
}

/// Reads `file:line:column` or `file:line`.
fn parse(text: &str) -> Option<Location> {
    fn number_after(text: &str) -> Option<(&str, u32)> {
        text.rsplit_once(':').and_then(|(rest, number)| Some((rest, number.parse().ok()?)))
    }
    let (rest, last) = number_after(text)?;
    let (file, line, column) =
        number_after(rest).map_or((rest, last, 0), |(file, line)| (file, line, last));
    (line != 0).then(|| Location { file: file.into(), line, column })
}
