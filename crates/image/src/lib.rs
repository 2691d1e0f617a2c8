//! Device images: the container of PTX that anywarp's tools write wherever NVIDIA's would write a
//! cubin or a fatbin, and the recognition of whatever else a program may hand to the loader.
//!
//! Users store images inside executables, objects and `.cubin` files, so every released version of
//! the format must stay readable. Version 1, in little-endian:
//!
//! | bytes | field |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 8 | length of the whole image, since `cuModuleLoadData` is given none |
//! | 4 | version |
//! | 4 | flags: bit 0 is [`Image::relocatable`] |
//! | rest | units, each a name and PTX text; each of these is an 8-byte length and UTF-8 |

use std::borrow::Cow;
use std::ffi::CStr;

/// The first bytes of every image.
pub const MAGIC: [u8; 8] = *b"\x7fANYWARP";

const VERSION: u32 = 1;
const RELOCATABLE: u32 = 1;
const HEADER_BYTES: usize = 24;
const LARGEST_IMAGE: u64 = 1 << 32;

/// How NVIDIA's binaries begin: a cubin, a fatbin, a static library, and LLVM bitcode for LTO.
const FOREIGN_MAGICS: [&[u8]; 5] =
    [b"\x7fELF", b"\x50\xed\x55\xba", b"!<arch>\n", b"BC\xc0\xde", b"\xed\x43\x4e\x7f"];

/// The first word of the record that a host object passes to `__cudaRegisterFatBinary`.
const WRAPPER_MAGIC: [u8; 4] = 0x4662_43b1_u32.to_le_bytes();
const WRAPPER_POINTER_OFFSET: usize = 8;

/// Why some bytes hold no PTX that can be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Machine code or a container from NVIDIA's tools.
    #[error(
        "this device code was built by NVIDIA's tools; rebuild it with `anywarp cc` \
         (or with nvcc after `eval \"$(anywarp env)\"`), or load its PTX text"
    )]
    Foreign,
    /// An image from a later anywarp.
    #[error("this device image has format {0}, which needs a newer anywarp; upgrade or rebuild it")]
    TooNew(u32),
    /// An image that is cut short or overwritten.
    #[error("this device image is damaged; rebuild it")]
    Damaged,
    /// An image that claims to be past the limit.
    #[error(
        "this device image is damaged, or larger than {LARGEST_IMAGE} bytes; rebuild or split it"
    )]
    TooLarge,
    /// Neither an image nor text.
    #[error("this is neither PTX text nor a device image built by anywarp")]
    Unrecognised,
}

/// The PTX of one source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit<'a> {
    /// The source file's name, for messages. It may be empty.
    pub name: Cow<'a, str>,
    /// The PTX text.
    pub ptx: Cow<'a, str>,
}

/// Units of PTX that are linked together when loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image<'a> {
    /// The units. There may be none.
    pub units: Vec<Unit<'a>>,
    /// Whether it was compiled with `-rdc`. It is then linked with every other relocatable image of
    /// the same executable or shared library.
    pub relocatable: bool,
}

impl<'a> Image<'a> {
    /// A self-contained image of one unit.
    pub fn of_ptx(name: impl Into<Cow<'a, str>>, ptx: impl Into<Cow<'a, str>>) -> Self {
        Self { units: vec![Unit { name: name.into(), ptx: ptx.into() }], relocatable: false }
    }

    /// Reads an image, or PTX text up to its first NUL. The PTX itself is not checked.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.starts_with(&MAGIC) {
            return Self::parse_container(bytes);
        }
        if FOREIGN_MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
            return Err(Error::Foreign);
        }
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        match text.first() {
            Some(first) if first.is_ascii_graphic() || first.is_ascii_whitespace() => {
                Ok(Self::of_ptx("", String::from_utf8_lossy(text)))
            }
            _ => Err(Error::Unrecognised),
        }
    }

    /// Reads what a C caller passes with no length: an image, NUL-terminated PTX text, or the
    /// record that points to an image in a host object.
    ///
    /// # Safety
    /// `start` points to one of these, or to some other NUL-terminated bytes, alive for `'a`.
    pub unsafe fn from_pointer(mut start: *const u8) -> Result<Self, Error> {
        let begins = |start: *const u8, magic: &[u8]| {
            // SAFETY: no magic holds a NUL, and the comparison stops at the first difference, so it
            // reads nothing past a terminator.
            (0..magic.len()).all(|at| unsafe { *start.add(at) } == magic[at])
        };
        if begins(start, &WRAPPER_MAGIC) {
            // SAFETY: the record holds a pointer at this offset.
            start =
                unsafe { start.add(WRAPPER_POINTER_OFFSET).cast::<*const u8>().read_unaligned() };
            if start.is_null() || begins(start, &WRAPPER_MAGIC) {
                return Err(Error::Damaged);
            }
        }
        let begins = |magic: &[u8]| begins(start, magic);
        if FOREIGN_MAGICS.into_iter().any(begins) {
            return Err(Error::Foreign);
        }
        if !begins(&MAGIC) {
            // SAFETY: whatever is not an image is NUL-terminated.
            return Self::parse(unsafe { CStr::from_ptr(start.cast()) }.to_bytes());
        }
        // SAFETY: an image's length follows its magic.
        let length = u64::from_le_bytes(unsafe { start.add(MAGIC.len()).cast::<[u8; 8]>().read() });
        if length > LARGEST_IMAGE {
            return Err(Error::TooLarge);
        }
        // SAFETY: the image is as long as it says.
        Self::parse_container(unsafe { std::slice::from_raw_parts(start, length as usize) })
    }

    /// Every intact image inside a host object, a static library or an executable.
    pub fn embedded_in(bytes: &'a [u8]) -> Vec<Self> {
        let windows = bytes.windows(MAGIC.len()).enumerate();
        let starts = windows.filter(|(_, window)| *window == MAGIC).map(|(at, _)| at);
        // Each ends before the next, so that no byte is read more than once.
        let bounds: Vec<_> = starts.chain([bytes.len()]).collect();
        bounds.windows(2).flat_map(|pair| Self::parse_container(&bytes[pair[0]..pair[1]])).collect()
    }

    fn parse_container(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut header = Reader(bytes);
        header.take(MAGIC.len())?;
        let length = header.length()?;
        let version = u32::from_le_bytes(header.array()?);
        let flags = u32::from_le_bytes(header.array()?);
        if version > VERSION {
            return Err(Error::TooNew(version));
        }
        if length as u64 > LARGEST_IMAGE {
            return Err(Error::TooLarge);
        }
        let mut body = Reader(bytes.get(HEADER_BYTES..length).ok_or(Error::Damaged)?);
        let mut units = Vec::new();
        while !body.0.is_empty() {
            units.push(Unit { name: body.text()?.into(), ptx: body.text()?.into() });
        }
        Ok(Self { units, relocatable: flags & RELOCATABLE != 0 })
    }

    /// The image in its stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let texts = || self.units.iter().flat_map(|unit| [&unit.name, &unit.ptx]);
        let length = HEADER_BYTES + texts().map(|text| 8 + text.len()).sum::<usize>();
        let mut bytes = Vec::with_capacity(length);
        bytes.extend(MAGIC);
        bytes.extend((length as u64).to_le_bytes());
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(if self.relocatable { RELOCATABLE } else { 0 }.to_le_bytes());
        for text in texts() {
            bytes.extend((text.len() as u64).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
        bytes
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> Image<'static> {
        let own = |unit: Unit| Unit {
            name: unit.name.into_owned().into(),
            ptx: unit.ptx.into_owned().into(),
        };
        Image { units: self.units.into_iter().map(own).collect(), relocatable: self.relocatable }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or(Error::Damaged)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.take(N)?.try_into().map_err(|_| Error::Damaged)
    }

    fn length(&mut self) -> Result<usize, Error> {
        u64::from_le_bytes(self.array()?).try_into().map_err(|_| Error::Damaged)
    }

    fn text(&mut self) -> Result<&'a str, Error> {
        let length = self.length()?;
        str::from_utf8(self.take(length)?).map_err(|_| Error::Damaged)
    }
}

#[cfg(test)]
mod tests;
