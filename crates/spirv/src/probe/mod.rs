//! Measures what Vulkan does not promise. The outcomes depend only on the device and driver.
//!
//! Each probe has a `shader`, to be run as one block whose one parameter is the address of a copy of
//! the probe's `input`. What it leaves there is then judged.

pub mod floats;
pub mod matrices;

use anywarp_ir::{Access, FuncId, Function, Kernel, Order, Param, Space, Type};

use crate::code::{Code, Val};
use crate::{Features, Options, Refusal, Shader};

/// The shader's parameter.
fn buffer(code: &Code) -> Val<'_> {
    let param = Access { order: Order::Invariant, ..Access::plain(Space::Param) };
    code.load(param, code.word(0), Type::B64)
}

fn compile(func: Function, threads: u32, features: &Features) -> Result<Shader, Refusal> {
    let entry = FuncId::from_u32(0);
    let kernel = Kernel {
        entry,
        functions: [(entry, func)].into(),
        params: vec![Param { offset: 0, size: 8 }],
        shared: Vec::new(),
        shared_bytes: 0,
        files: Vec::new(),
    };
    let options = Options {
        block: [threads, 1, 1],
        dynamic_shared_bytes: 0,
        stack_bytes: 0,
        cooperative: false,
        exact_subnormals: false,
        forbidden: None,
        null_params: 0,
    };
    crate::compile(&kernel, features, &options)
}
