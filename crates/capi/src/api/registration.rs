//! What compiled objects call as they are loaded and unloaded.

use anywarp_abi::*;
use anywarp_runtime::module::programs;

use super::modules::image_at;
use crate::call::Call;
use crate::process;

pub fn __cudaRegisterFatBinary(_: &Call, image: u64) -> u64 {
    programs().add_image(image_at(image), process::binary_holding(image))
}

/// Linking waits until a symbol is used, so there is nothing to finish.
pub fn __cudaRegisterFatBinaryEnd(_: &Call, _image: u64) {}

pub fn __cudaUnregisterFatBinary(_: &Call, image: u64) {
    // A thread that the child lacks may hold the registry's lock.
    if !process::is_forked() {
        programs().remove_image(image, process::started().ok());
    }
}

pub fn __cudaRegisterFunction(_: &Call, image: u64, stub: u64, name: Ptr<u8>) {
    programs().add_symbol(image, stub, name.text().unwrap_or_default(), 0);
}

pub fn __cudaRegisterVar(
    _: &Call,
    image: u64,
    shadow: u64,
    _address: Ptr<u8>,
    name: Ptr<u8>,
    _is_extern: i32,
    bytes: u64,
) {
    programs().add_symbol(image, shadow, name.text().unwrap_or_default(), bytes);
}

/// A runtime that starts later adopts the variable then.
pub fn __anywarpRegisterManagedVar(_: &Call, shadow: u64) {
    if let (Some(range), Ok(runtime)) = (programs().make_managed(shadow), process::started()) {
        // The device has told the user why it refuses, and there is no caller to tell.
        let _ = runtime.adopt_managed(range);
    }
}
