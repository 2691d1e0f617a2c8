//! Short texts that ask for much. This program's memory is capped, and its stack is small.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anywarp_device::Device;
use anywarp_interp::Interpreter;
use anywarp_ir::{Kernel, passes, verify_function};
use anywarp_lower::{Error, ErrorKind, Module};

const HEADER: &str = ".version 8.5 .target sm_80 ";
const MIB: usize = 1 << 20;

struct Capped {
    used: AtomicUsize,
    cap: AtomicUsize,
}

#[global_allocator]
static MEMORY: Capped = Capped { used: AtomicUsize::new(0), cap: AtomicUsize::new(usize::MAX) };

impl Capped {
    fn grant(&self, bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let fits = self.used.fetch_add(bytes, Relaxed) + bytes <= self.cap.load(Relaxed);
        if fits { allocate() } else { std::ptr::null_mut() }
    }
}

// SAFETY: it is the system's allocator, which only fails sooner.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        self.grant(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        self.grant(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, old: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        self.used.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise.
        self.grant(bytes, || unsafe { System.realloc(old, layout, bytes) })
    }

    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        self.used.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(old, layout) }
    }
}

/// Runs `work` while no other test does. It aborts the program if it needs more than `mebibytes`.
fn capped(mebibytes: usize, work: impl FnOnce() + Send) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    MEMORY.cap.store(mebibytes * MIB, Relaxed);
    let outcome = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(MIB / 2).spawn_scoped(scope, work).unwrap().join()
    });
    MEMORY.cap.store(usize::MAX, Relaxed);
    outcome.unwrap();
}

fn lower(text: &str) -> Result<Kernel, Error> {
    let module = Module::link(&[&format!("{HEADER}{text}")])?;
    module.lower(module.kernels()[0].id)
}

#[track_caller]
fn refuses(text: &str, cause: &str) {
    let error = lower(text).map(drop).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Invalid, "{error}");
    assert!(error.message.contains(cause) && error.message.len() < 400, "{error}");
}

fn kernel(body: &str) -> String {
    format!(".entry k {{ .reg .b32 r; .reg .pred p; {body} }}")
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn large_declarations_cost_nothing() {
    capped(32, || {
        let body =
            ".reg .v8 .b64 q<4000000000>; .local .b8 l[1 << 23]; mov.u32 r, 1; st.u32 [g], r;";
        let text = format!(".global .b8 g[1 << 40] = {{1}}; {}", kernel(body));
        assert_eq!(lower(&text).unwrap().body().locals[0].size, 1 << 23);
    });
}

#[test]
fn what_is_stated_outright_is_refused_at_once() {
    capped(64, || {
        refuses(".global .b8 g[1 + (1 << 40)];", "larger than 1099511627776 bytes");
        refuses(".global .b8 g[2][1 << 30] = {{1}, {2}};", "more than 268435456 zero bytes");
        refuses(&kernel(&"r".repeat(MIB + 1)), "longer than 1048576 bytes");
        refuses(&kernel(&"{".repeat(MIB)), "more than 128 deep");
        refuses(&kernel(&format!("mov.u32 r, {}", "(1|".repeat(MIB))), "more than 128 deep");
        refuses(&kernel(&format!("ret{};", ".uni".repeat(MIB))), "more than 32 modifiers");
        refuses(".entry k(.param .b8 a[32765]) {}", "32764 bytes");
        refuses(&kernel(".param .b8 a[1 << 32];"), "32764 bytes");
        let locals = each(300, |i| format!(".local .b8 l{i}[1 << 24];"));
        refuses(&kernel(&locals), "local variables take more than 16777216 bytes");
        let padded = each(300, |i| format!(".local .align 65536 .b8 l{i}[1];"));
        refuses(&kernel(&padded), "local variables take more than 16777216 bytes");
        refuses(&kernel(".local .align 131072 .b8 l;"), "aligned to more than 65536 bytes");
        let shared = ".shared .b8 s[1 << 32]; st.shared.u32 [s], r;";
        refuses(&kernel(shared), "shared variables take more than 16777216 bytes");
    });
}

#[test]
fn a_text_is_limited_and_so_is_its_tree() {
    capped(2048, || {
        let text = String::from_utf8(vec![0; (1 << 30) + 1]).unwrap();
        let error = Module::link(&[&text]).unwrap_err();
        assert!(error.message.contains("longer than 1073741824 bytes"), "{error}");
        drop(text);
        let names = format!(".global .b8 {};", "a,".repeat(16 * MIB));
        refuses(&names, "more than 1073741824 bytes of memory");
    });
}

#[test]
fn expansions_are_limited() {
    capped(2048, || {
        let cause = "more than 8388608 values";
        refuses(&kernel(&"{ .param .b8 a[32764]; }".repeat(10_000)), cause);
        let calls = format!(".param .b8 a[32764]; {}", "call f, (a);".repeat(100_000));
        refuses(&format!(".func f(.param .b8 a[32764]) {{}} {}", kernel(&calls)), cause);
        let table = format!("l: t: .branchtargets l{};", ", l".repeat(100_000));
        refuses(&kernel(&(table + &"brx.idx r, t;".repeat(100_000))), cause);
    });
}

/// A kernel that calls the last of `count` levels, above an `f0` with this body.
fn levels(count: usize, body: &str, level: impl Fn(usize, usize) -> String) -> Kernel {
    let functions = each(count, |i| level(i + 1, i));
    lower(&format!(".func f0 {{ {body} }} {functions} .entry k {{ call f{count}; }}")).unwrap()
}

#[test]
fn a_long_chain_of_calls_takes_neither_stack_nor_its_square() {
    capped(256, || {
        let kernel = levels(10_000, "", |i, j| format!(".func f{i} {{ call f{j}; membar.gl; }}"));
        let flat = passes::remove_calls(&kernel, 1024);
        verify_function(&flat).unwrap();
        let fences = flat.insts().filter(|inst| matches!(inst.op, anywarp_ir::Op::Fence(..)));
        assert_eq!(fences.count(), 10_000);
        Interpreter::new().load(Arc::new(kernel)).unwrap();
    });
}

#[test]
fn calls_that_double_at_each_level_are_not_all_inlined() {
    capped(256, || {
        let diamond = |i, j| {
            format!(
                ".func a{i} {{ call f{j}; }} .func b{i} {{ call f{j}; }}
                 .func f{i} {{ call a{i}; call b{i}; }}"
            )
        };
        let flat = passes::remove_calls(&levels(30, "", diamond), 1024);
        verify_function(&flat).unwrap();
        assert!(flat.blocks.len() < 100_000, "{} blocks", flat.blocks.len());

        let with_array = levels(9, ".local .b8 l[1 << 23]; st.local.u32 [l], 1;", diamond);
        let mut flat = passes::remove_calls(&with_array, 1024);
        passes::merge_locals(&mut flat);
        assert_eq!(flat.locals[0].size, 1 << 23);
    });
}
