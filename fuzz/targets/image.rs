//! What is read as an image survives being written, and every way of reading it agrees.

#![no_main]

use anywarp_image::{Image, MAGIC};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parsed = Image::parse(bytes);
    for image in Image::embedded_in(bytes).iter().chain(&parsed) {
        let stored = image.to_bytes();
        assert_eq!(Image::parse(&stored).as_ref(), Ok(image));
        // SAFETY: it is a whole image.
        assert_eq!(unsafe { Image::from_pointer(stored.as_ptr()) }.as_ref(), Ok(image));
    }
    // Only an image that parses is as long as it says, and only text is no record of a pointer.
    if parsed.is_ok() {
        let terminated = [bytes, &[0]].concat();
        // SAFETY: it is a whole image, or it ends in a NUL.
        assert_eq!(unsafe { Image::from_pointer(terminated.as_ptr()) }, parsed);
    }
    if let (Ok(image), Some(rest)) = (&parsed, bytes.strip_prefix(&MAGIC))
        && !rest.windows(MAGIC.len()).any(|window| window == MAGIC)
    {
        assert_eq!(Image::embedded_in(bytes), std::slice::from_ref(image));
    }
});
