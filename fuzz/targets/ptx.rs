//! Any text is refused in one line, or gives kernels that pass the verifier.

#![no_main]

use anywarp_lower::{Error, Module};

/// What stands before an input that is only statements, so that a short one reaches instructions.
const PRELUDE: &str = "\
.version 8.7 .target sm_90 .address_size 64
.global .align 16 .b8 g[64]; .const .b32 c[2] = {1, 2}; .extern .shared .b8 dynamic[];
.func (.reg .b32 y) twice(.reg .b32 x) { add.u32 y, x, x; }
.entry k(.param .u64 out, .param .u32 n) {
.reg .pred p<10>; .reg .b8 b<10>; .reg .b16 h<10>; .reg .b32 r<10>; .reg .b64 d<10>;
.reg .b128 q<2>; .reg .v4 .b32 v; .shared .align 16 .b8 s[64]; .local .align 16 .b8 l[64];
ld.param.u64 d1, [out]; ld.v2.b64 {d2, d3}, [d1]; ld.v4.b32 {r1, r2, r3, r4}, [d2];
ld.v2.b16 {h1, h2}, [d3]; setp.lt.u32 p1|p2, r1, r2;
";
/// Keeps the results alive.
const ENDING: &str = "\n@p0 st.b64 [d1], d0; st.b32 [d2], r0; st.b16 [d3], h0; }";

fn is_one_line(error: Error) {
    assert!(!error.message.is_empty() && !error.message.contains('\n'), "{error:?}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut text = String::from_utf8_lossy(bytes);
    if !text.contains(".version") {
        text = [PRELUDE, &text, ENDING].concat().into();
    }
    let texts: Vec<_> = text.split('\0').collect();
    let Ok(module) = Module::link(&texts).map_err(is_one_line) else { return };
    for variable in module.variables() {
        assert!(variable.init.len() as u64 <= variable.size);
        let mut image = variable.init.clone();
        variable.relocations.iter().for_each(|relocation| relocation.apply(&mut image, 1));
    }
    for info in module.kernels() {
        if let Ok(kernel) = module.lower(info.id).map_err(is_one_line) {
            anywarp_ir::verify(&kernel).unwrap();
        }
    }
});
