//! NVIDIA's libraries that anywarp does not have. Many link lines name them without need, so they
//! are passed over there; a source that includes one is told what is missing.

/// How each one's headers and files begin, and its name.
const ABSENT: [(&str, &str); 5] = [
    ("cublasXt", "cuBLASXt"),
    ("cutensor", "cuTENSOR"),
    ("cupti", "CUPTI"),
    ("npp", "NPP"),
    ("nvjpeg", "nvJPEG"),
];

/// A line that says so, if a header or a `-l` name belongs to one of them.
pub(super) fn explanation(name: &str) -> Option<String> {
    let (_, library) = ABSENT.iter().find(|(prefix, _)| name.starts_with(prefix))?;
    Some(format!("{name} belongs to {library}, which anywarp does not have"))
}
