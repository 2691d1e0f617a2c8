//! The runtime API inside a kernel, without NVIDIA's device runtime.
//!
//! The runtime runs what a kernel submits after that kernel has ended. So the kernel only appends
//! its launches, copies, fills and graph conditions to a log, which is replayed to the runtime
//! afterwards. Its questions are answered from a table that is written before it starts.
//!
//! The log is a variable of 64-bit words: the [table](Table), and then records. A record is its
//! length in words, its kind, and the call's arguments or the bytes of a parameter buffer.

use std::collections::BTreeSet;
use std::fmt::Write;

use anywarp_abi::*;
use anywarp_device::{Fault, FaultKind, Host, Queue};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

type Served<T = ()> = std::result::Result<T, Fault>;

pub const VARIABLE: &str = "__anywarp_log";
pub const SYNCHRONIZE: &str = "__anywarp_device_synchronize";
/// The driver might look for NVIDIA's own definitions of these.
pub const RENAMED: [&str; 2] = [BUFFER, LAUNCH];

const PREFIX: &str = "__anywarp_device_";
const BUFFER: &str = "cudaGetParameterBuffer";
const LAUNCH: &str = "cudaLaunchDevice";
const RECORD_WORDS: u64 = 2 << 20;
const HEADING_WORDS: usize = 2;
/// The kind of a parameter buffer's record.
const BUFFER_KIND: u64 = RECORDED.len() as u64;
/// Stands for a question that has no answer.
const NO_ANSWER: u64 = u64::MAX;

/// The calls that are replayed, by kind, with the size of each parameter. 12 bytes are a `dim3`.
const RECORDED: [(&str, &[u32]); 4] = [
    (LAUNCH, &[8, 8, 12, 12, 4, 8]),
    ("__anywarp_device_copy", &[8, 8, 8, 8]),
    ("__anywarp_device_fill", &[8, 4, 8, 8]),
    ("__anywarp_device_set_condition", &[8, 4]),
];

/// `log.ptx` has these offsets.
#[repr(C)]
struct Table {
    /// The words that records have asked for, which may be more than there are.
    used: u64,
    ordinal: u64,
    count: u64,
    limits: [u64; 13],
    attributes: [u64; 240],
}

pub fn serves(name: &str) -> bool {
    name.starts_with(PREFIX) || RENAMED.contains(&name)
}

/// The PTX that defines the log and the functions that use it.
pub fn functions(needed: &BTreeSet<&str>) -> String {
    let mut ptx = include_str!("log.ptx")
        .replace("$RECORD_WORDS", &RECORD_WORDS.to_string())
        .replace("$TABLE_BYTES", &size_of::<Table>().to_string())
        .replace("$BUFFER_KIND", &BUFFER_KIND.to_string())
        .replace("$LOG_BYTES", &(size_of::<Table>() as u64 + 8 * RECORD_WORDS).to_string());
    RECORDED.iter().enumerate().for_each(|(kind, call)| ptx += &recorder(kind, call.0, call.1));
    if needed.contains("__anywarp_device_error_text") {
        ptx += &error_texts();
    }
    ptx
}

/// A function that appends its arguments to the log.
fn recorder(kind: usize, name: &str, sizes: &[u32]) -> String {
    let (mut params, mut stores, mut words) = (Vec::new(), String::new(), HEADING_WORDS);
    for (index, &size) in sizes.iter().enumerate() {
        params.push(match size {
            12 => format!(".param .align 4 .b8 p{index}[12]"),
            _ => format!(".param .b{} p{index}", 8 * size),
        });
        let part = if size == 8 { 8 } else { 4 };
        for offset in (0..size).step_by(part) {
            let _ = writeln!(stores, "ld.param.u{} %word, [p{index}+{offset}];", 8 * part);
            let _ = writeln!(stores, "st.u64 [%record+{}], %word;", 8 * words);
            words += 1;
        }
    }
    let (prefix, params) = (if name == LAUNCH { "__anywarp_" } else { "" }, params.join(", "));
    format!(
        ".visible .func (.param .b32 status) {prefix}{name}({params}) {{
            .reg .b64 %record, %word;
            .reg .pred %is_full;
            call (%record), append, ({words}, {kind});
            setp.eq.u64 %is_full, %record, 0;
            @%is_full bra FULL;
            {stores}
            st.param.b32 [status], {cudaSuccess};
            ret;
        FULL:
            st.param.b32 [status], {cudaErrorLaunchPendingCountExceeded};
            ret;
        }}\n"
    )
}

/// The function that gives an error's description or name.
fn error_texts() -> String {
    let (mut bytes, mut choices) = (UNKNOWN_ERROR_TEXT.to_bytes_with_nul().to_vec(), String::new());
    for error in RUNTIME_ERRORS {
        let [text, name] = [error.text, error.name].map(|text| {
            let start = bytes.len();
            bytes.extend(text.to_bytes_with_nul());
            start
        });
        let _ = writeln!(choices, "setp.eq.u32 %is_it, %code, {};", error.code);
        let _ = writeln!(choices, "@%is_it selp.b64 %start, {name}, {text}, %is_name;");
    }
    let (length, bytes) = (bytes.len(), format!("{bytes:?}"));
    format!(
        ".global .b8 texts[{length}] = {{{}}};
        .visible .func (.param .b64 text) {PREFIX}error_text(.param .b32 code, .param .b32 is_name) {{
            .reg .b32 %code;
            .reg .b64 %start, %texts;
            .reg .pred %is_name, %is_it;
            ld.param.b32 %code, [is_name];
            setp.ne.u32 %is_name, %code, 0;
            ld.param.b32 %code, [code];
            mov.b64 %start, 0;
            {choices}
            cvta.global.u64 %texts, texts;
            add.u64 %texts, %texts, %start;
            st.param.b64 [text], %texts;
            ret;
        }}\n",
        bytes.trim_matches(['[', ']'])
    )
}

/// The address of a module's log. One kernel at a time uses it.
pub struct Log(Mutex<u64>);

impl Log {
    pub fn at(address: u64) -> Self {
        Self(Mutex::new(address))
    }

    /// Runs the kernel that `start` starts to its end, and gives what it has logged to `host`.
    pub fn serve<Q: Queue>(
        &self,
        queue: &mut Q,
        host: &dyn Host,
        start: impl FnOnce(&mut Q) -> Served,
    ) -> Served {
        let log = self.0.lock();
        let (table, first_record) = (Table::ask(host)?, *log + size_of::<Table>() as u64);
        let mut used = 0_u64;
        // SAFETY: the log starts with a table, and the host's side outlives each `finish`.
        unsafe {
            let written = queue.copy(*log, &raw const table as u64, size_of::<Table>() as u64);
            let ran = written.and_then(|()| start(queue)).and(queue.finish());
            ran.and_then(|()| queue.copy(&raw mut used as u64, *log, 8)).and(queue.finish())?;
        }
        if used > RECORD_WORDS {
            return Err(refusal(format!("it submitted over {} MiB of work", RECORD_WORDS >> 17)));
        }
        let mut records = vec![0_u64; used as usize];
        // SAFETY: both sides have that many words.
        unsafe { queue.copy(records.as_mut_ptr() as u64, first_record, 8 * used) }
            .and(queue.finish())?;
        replay(host, &records, first_record)
    }
}

fn refusal(cause: String) -> Fault {
    Fault::new(
        FaultKind::Unsupported,
        format!("{cause}; to run it on the CPU, set ANYWARP_DEVICE=cpu"),
    )
}

/// # Safety
/// As for [`Host::call`].
unsafe fn call(host: &dyn Host, name: &str, args: &[u64]) -> Served<u64> {
    // SAFETY: the caller's promise.
    unsafe { host.call(name, args, [0; 3], [0; 3]) }
}

impl Table {
    fn ask(host: &dyn Host) -> Served<Self> {
        // SAFETY: neither takes a pointer.
        let [ordinal, count] =
            ["ordinal", "count"].map(|it| unsafe { call(host, &format!("{PREFIX}{it}"), &[]) });
        let (ordinal, count) = (ordinal?, count?);
        let answer = |name: &str, args: &[u64]| {
            let mut value = 0_u64;
            // SAFETY: the first argument has room for either answer.
            let status = unsafe { call(host, name, &[&[&raw mut value as u64], args].concat()) };
            if status == Ok(0) { value } else { NO_ANSWER }
        };
        let limits = std::array::from_fn(|it| answer("__anywarp_device_limit", &[it as u64]));
        let attributes =
            std::array::from_fn(|it| answer("__anywarp_device_attribute", &[it as u64, ordinal]));
        Ok(Self { used: 0, ordinal, count, limits, attributes })
    }
}

/// `records` lay at `address` on the card.
fn replay(host: &dyn Host, mut records: &[u64], mut address: u64) -> Served {
    let damaged = || Fault::new(FaultKind::IllegalAddress, "it overwrote its list of launches");
    let mut buffers = FxHashMap::<u64, &[u64]>::default();
    while let Some(&length) = records.first() {
        let padded = (length as usize).checked_next_multiple_of(2);
        let record = padded.and_then(|it| records.split_off(..it)).ok_or_else(damaged)?;
        let [_, kind, args @ ..] = &record[..length as usize] else { return Err(damaged()) };
        let start = address + 8 * HEADING_WORDS as u64;
        address += size_of_val(record) as u64;
        if *kind == BUFFER_KIND {
            buffers.insert(start, args);
            continue;
        }
        let (name, _) = *RECORDED.get(*kind as usize).ok_or_else(damaged)?;
        let mut args = args.to_vec();
        // SAFETY: the runtime checks the addresses of copies and fills, and the parameter buffer
        // is its own, of the size that is asked for.
        let status = unsafe {
            if let (LAUNCH, Some(buffer)) = (name, args.get_mut(1))
                && let Some(params) = buffers.remove(buffer)
            {
                *buffer = call(host, BUFFER, &[8, size_of_val(params) as u64])?;
                // Without a buffer the launch fails.
                let _ = Ptr::at(*buffer).write_all(params.iter().copied());
            }
            call(host, name, &args)? as u32
        };
        if status != cudaSuccess {
            let error =
                ErrorText::find(RUNTIME_ERRORS, status).map_or(UNKNOWN_ERROR_TEXT, |it| it.name);
            return Err(refusal(format!(
                "work that it submitted gave {}, of which a kernel cannot be told on NVIDIA's driver",
                error.to_string_lossy()
            )));
        }
    }
    Ok(())
}
