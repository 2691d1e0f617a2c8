//! Has the driver compile PTX, and link it if there are several texts.

use std::ptr::{null, null_mut};

use anywarp_abi::*;
use anywarp_device::Error;

use crate::card::{Card, Handle};
use crate::driver::{Outcome, get, text_in};

const OPTIONS: [u32; 2] = [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
const LOG_BYTES: usize = 4096;

/// A refusal carries the compiler's first complaint.
pub fn load(card: &'static Card, texts: &[String]) -> std::result::Result<Handle, Error> {
    let mut log = vec![0_u8; LOG_BYTES];
    let mut values = [log.as_mut_ptr() as u64, LOG_BYTES as u64];
    let texts: Vec<Vec<u8>> = texts.iter().map(|text| terminated_ascii(text)).collect();
    // SAFETY: the texts are terminated, and the log outlives the calls.
    let outcome = unsafe {
        match &texts[..] {
            [text] => load_image(card, text.as_ptr(), &mut values),
            texts => link(card, texts, &mut values),
        }
    };
    outcome.map_err(|status| match text_in(&log).lines().next() {
        Some(complaint) => Error::Driver {
            code: status.0,
            detail: format!(
                "NVIDIA's driver cannot compile this device code ({complaint}); to run it on the \
                 CPU, set ANYWARP_DEVICE=cpu"
            ),
        },
        None => status.into(),
    })
}

/// The driver refuses any other character, even in a comment or a file's name.
fn terminated_ascii(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| if byte.is_ascii() { byte } else { b'?' }).chain([0]).collect()
}

/// # Safety
/// `image` is terminated PTX or the linker's result, and `values` are those of [`OPTIONS`].
unsafe fn load_image(
    card: &'static Card,
    image: *const u8,
    values: &mut [u64; 2],
) -> Outcome<Handle> {
    // SAFETY: the caller's promise.
    Handle::new(card, card.driver.cuModuleUnload, |driver, out| unsafe {
        (driver.cuModuleLoadDataEx)(out, image, 2, OPTIONS.as_ptr(), values.as_mut_ptr())
    })
}

/// # Safety
/// The texts are terminated, and `values` are those of [`OPTIONS`].
unsafe fn link(card: &'static Card, texts: &[Vec<u8>], values: &mut [u64; 2]) -> Outcome<Handle> {
    let driver = card.driver;
    let mut linker_values = *values;
    // SAFETY: the caller's promise. The linker holds on to its options and to its result, and
    // outlives the uses of both.
    unsafe {
        let linker = Handle::new(card, driver.cuLinkDestroy, |driver, out| {
            (driver.cuLinkCreate_v2)(2, OPTIONS.as_ptr(), linker_values.as_mut_ptr(), out)
        })?;
        let (state, add) = (linker.get()?, driver.cuLinkAddData_v2);
        for text in texts {
            let (start, bytes, name) = (text.as_ptr(), text.len() as u64, c"PTX".as_ptr());
            add(state, CU_JIT_INPUT_PTX, start, bytes, name, 0, null(), null_mut()).ok()?;
        }
        let image: u64 = get(|it| (driver.cuLinkComplete)(state, it, &mut 0))?;
        load_image(card, image as *const u8, values)
    }
}
