//! The stored format, and what the loader may be handed instead of it.

use super::*;

const VERSION_1: &[u8] = b"\x7fANYWARP\x2f\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\
    \x04\0\0\0\0\0\0\0a.cu\x03\0\0\0\0\0\0\0ptx";

fn sample() -> Image<'static> {
    Image { relocatable: true, ..Image::of_ptx("a.cu", "ptx") }
}

#[test]
fn version_1_stays_as_released() {
    assert_eq!(sample().to_bytes(), VERSION_1);
    assert_eq!(Image::parse(VERSION_1), Ok(sample()));
}

#[test]
fn a_cut_image_is_damaged() {
    for length in MAGIC.len()..VERSION_1.len() {
        assert_eq!(Image::parse(&VERSION_1[..length]), Err(Error::Damaged));
    }
}

#[test]
fn other_contents_are_told_apart() {
    let mut newer = VERSION_1.to_vec();
    newer[16] = 2;
    assert_eq!(Image::parse(&newer), Err(Error::TooNew(2)));
    assert_eq!(Image::parse(b"\x7fELF\x02\x01"), Err(Error::Foreign));
    assert_eq!(Image::parse(b"\x50\xed\x55\xba\x01\0"), Err(Error::Foreign));
    assert_eq!(Image::parse(b"\x01\x02"), Err(Error::Unrecognised));
    assert_eq!(Image::parse(b""), Err(Error::Unrecognised));
    assert_eq!(Image::parse(b"\xef\xbb\xbf.version\0junk"), Ok(Image::of_ptx("", ".version")));
}

#[test]
fn pointers_need_no_length() {
    #[repr(C)]
    struct Wrapper([u8; 4], u32, *const u8);
    let wrapper = Wrapper(WRAPPER_MAGIC, 1, VERSION_1.as_ptr());
    // SAFETY: each pointer is to an image, a wrapper or NUL-terminated text that outlives the call.
    unsafe {
        assert_eq!(Image::from_pointer(VERSION_1.as_ptr()), Ok(sample()));
        assert_eq!(Image::from_pointer((&raw const wrapper).cast()), Ok(sample()));
        assert_eq!(Image::from_pointer(c"x".as_ptr().cast()), Ok(Image::of_ptx("", "x")));
    }
}

#[test]
fn images_are_found_inside_other_files() {
    let object = [b"\x7fELF", VERSION_1, &MAGIC, b"not an image", VERSION_1, b"end"].concat();
    assert_eq!(Image::embedded_in(&object), [sample(), sample()]);
}

#[test]
fn a_cut_image_does_not_swallow_the_next() {
    let cut = Image::of_ptx("", "x".repeat(VERSION_1.len())).to_bytes();
    let object = [&cut[..cut.len() - VERSION_1.len()], VERSION_1].concat();
    assert_eq!(Image::embedded_in(&object), [sample()]);
}

#[test]
fn a_length_past_the_limit_is_refused_unread() {
    let mut huge = VERSION_1.to_vec();
    huge[12] = 1;
    assert_eq!(Image::parse(&huge), Err(Error::TooLarge));
    // SAFETY: the header is there, and nothing past it is read.
    assert_eq!(unsafe { Image::from_pointer(huge.as_ptr()) }, Err(Error::TooLarge));
    assert!(Error::TooLarge.to_string().contains("4294967296 bytes"));
}

#[test]
fn a_record_that_points_to_itself_is_damaged() {
    let mut record = [0_u8; 16];
    record[..4].copy_from_slice(&WRAPPER_MAGIC);
    let start = record.as_mut_ptr();
    // SAFETY: the record has room for a pointer, and outlives the call.
    unsafe {
        start.add(WRAPPER_POINTER_OFFSET).cast::<*const u8>().write_unaligned(start);
        assert_eq!(Image::from_pointer(start), Err(Error::Damaged));
    }
}
