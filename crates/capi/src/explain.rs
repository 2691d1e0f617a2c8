//! The entry point behind `anywarp explain`. It is private to the command, which always comes with
//! its own build of the library.

use std::ffi::{CStr, CString, c_char, c_int};
use std::fmt::Write;

use anywarp_cpu::Target;
use anywarp_ir::MatrixOp;
use anywarp_lower::Module;
use anywarp_runtime::module::demangled;

/// Gives `receive` an account of each kernel of a PTX text, or why there is none; the result is
/// then 1. `block` is zero for each kernel's usual shape, and `target` empty for this processor.
///
/// # Safety
/// The strings are terminated.
#[unsafe(no_mangle)]
unsafe extern "C" fn __anywarpExplain(
    ptx: *const c_char,
    block: &[u32; 3],
    target: *const c_char,
    receive: extern "C" fn(*const c_char),
) -> c_int {
    // SAFETY: as the caller promises.
    let [ptx, target] = [ptx, target].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    let outcome = std::panic::catch_unwind(|| explain(&ptx, *block, &target))
        .unwrap_or_else(|_| Err("internal error".into()));
    let (Ok(text) | Err(text)) = &outcome;
    receive(CString::new(text.replace('\0', "")).unwrap_or_default().as_ptr());
    outcome.is_err().into()
}

fn explain(ptx: &str, block: [u32; 3], target: &str) -> Result<String, String> {
    let target = if target.is_empty() { Target::for_host() } else { Target::named(target) }?;
    let module = Module::link(&[ptx]).map_err(|error| error.to_string())?;
    let mut text = String::new();
    for info in module.kernels() {
        let name = demangled(&info.name);
        let _ = match module.lower_with(info.id, MatrixOp::ALL) {
            Ok(kernel) => {
                let usual = anywarp_cpu::usual_block(&kernel);
                let fits = |most: &[u32; 3]| usual.iter().product::<u32>() <= most.iter().product();
                let chosen = Some(block).filter(|block| block[0] != 0).or(info.required_threads);
                let block @ [x, y, z] =
                    chosen.or(info.max_threads.filter(|most| !fits(most))).unwrap_or(usual);
                let account = anywarp_cpu::explain(&kernel, block, target)?;
                writeln!(text, "{name}, in blocks of {x} x {y} x {z}\n{account}")
            }
            Err(error) => writeln!(text, "{name}\n  cannot run: {error}\n"),
        };
    }
    Ok(if text.is_empty() { "there are no kernels".into() } else { text.trim_end().into() })
}
