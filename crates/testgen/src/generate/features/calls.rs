//! Calls of generated functions and of the host.
//!
//! A function takes the hash, the address of the thread's result, a generic pointer to a local of
//! its caller (or null), and one more value. It returns the hash and a value of the same type.

use anywarp_ir::BinaryOp::{Sub, UShr};
use anywarp_ir::CompareOp::Ne;
use anywarp_ir::{FuncId, Function, Op, Order, Space, Terminator, Type, Value};
use cranelift_entity::EntityRef;

use super::local::some_array;
use crate::generate::emit::Pointer;
use crate::generate::{Body, ENTRY, Generator, Level};

/// What the functions that one call may reach have in common.
#[derive(Clone, Copy)]
struct Signature {
    ty: Type,
    /// Whether the pointer is one. It makes the caller's local escape.
    has_pointer: bool,
}

impl Signature {
    fn choose(g: &mut Generator, ty: Type) -> Self {
        Self { ty, has_pointer: g.one_in(3) }
    }
}

/// Adds a function whose statements `write` makes, given its number and last parameter.
fn define(
    g: &mut Generator,
    signature: Signature,
    write: impl FnOnce(&mut Generator, FuncId, Value),
) -> FuncId {
    let id = FuncId::new(ENTRY as usize + 1 + g.functions.len());
    g.functions.insert(id, Function::new("reserved"));
    let mut body = Body::new(&format!("callee{}", id.index()), &g.shape);
    let entry = body.function.entry();
    let [hash, result, address, value] = [Type::B32, Type::B64, Type::B64, signature.ty]
        .map(|ty| body.function.add_param(entry, ty));
    (body.is_kernel, body.hash, body.result) = (false, hash, result);
    body.function.results = vec![Type::B32, signature.ty];

    let caller = std::mem::replace(&mut g.body, body);
    g.keep(value, Level::Thread);
    if signature.has_pointer {
        let pointer = Pointer { space: Space::Generic, address };
        let old = g.load(pointer, Order::Plain, &[Type::B32])[0];
        g.store(pointer, Order::Plain, &[g.body.hash]);
        g.keep(old, Level::Thread);
    }
    write(g, id, value);
    let results = vec![g.body.hash, g.pick(signature.ty, Level::Thread)];
    g.builder().finish(Terminator::Return(results));
    let callee = std::mem::replace(&mut g.body, caller);
    g.functions.insert(id, callee.finish());
    id
}

/// `address` is the first operand of an indirect call.
fn call(g: &mut Generator, op: Op, address: Option<Value>, signature: Signature, value: Value) {
    let array = signature.has_pointer.then(|| some_array(g).0);
    let pointer = match array {
        Some(array) => g.generic(array).address,
        None => g.builder().constant(Type::B64, 0),
    };
    let args: Vec<_> =
        address.into_iter().chain([g.body.hash, g.body.result, pointer, value]).collect();
    let results = g.builder().inst(op, &args, &[Type::B32, signature.ty]);
    g.body.hash = results[0];
    g.keep(results[1], Level::Thread);
    if let Some(array) = array {
        let changed = g.load(array, Order::Plain, &[Type::B32])[0];
        g.observe(changed);
    }
}

/// One or two calls of a function, which may hold barriers if all threads make them.
pub fn direct(g: &mut Generator) {
    let (ty, calls) = (g.one_of(Type::ALL), g.rounds(2));
    let signature = Signature::choose(g, ty);
    let callee = g.scope(Level::Grid, calls, |g| define(g, signature, |g, _, _| g.nested()));
    for _ in 0..calls {
        let level = g.level_up_to(Level::Thread);
        let value = g.pick(ty, level);
        call(g, Op::Call(callee), None, signature, value);
    }
}

pub fn indirect(g: &mut Generator) {
    let (ty, level) = (g.one_of(Type::ALL), g.level_up_to(Level::Thread));
    let signature = Signature::choose(g, ty);
    let callees =
        [(); 2].map(|()| g.scope(level, 1, |g| define(g, signature, |g, _, _| g.statements(1))));
    let [a, b] = callees.map(|callee| g.builder().constant(Type::B64, callee.address()));
    let (condition, value) = (g.condition(level), g.pick(ty, Level::Thread));
    let address = g.builder().select(condition, a, b);
    call(g, Op::CallIndirect(callees.into()), Some(address), signature, value);
}

/// A function that calls itself to a depth that varies, with values live across the call.
pub fn recursive(g: &mut Generator) {
    let (rounds, signature) = (g.rounds(4), Signature::choose(g, Type::B32));
    let write = |g: &mut Generator, id, depth| {
        g.statements(1);
        let goes_deeper = g.test(Ne, depth, 0);
        g.when(goes_deeper, |g| {
            let less = g.op(Sub, depth, 1);
            call(g, Op::Call(id), None, signature, less);
            g.observe(depth);
        });
    };
    let callee = g.scope(Level::Thread, rounds + 1, |g| define(g, signature, write));
    let level = g.level_up_to(Level::Thread);
    let depth = g.below(rounds + 1, level);
    call(g, Op::Call(callee), None, signature, depth);
}

/// The services of a [`Case`](crate::Case).
pub fn host(g: &mut Generator) {
    let (name, args) = if g.random.bool() {
        let array = some_array(g).0;
        ("peek", vec![g.generic(array).address])
    } else {
        let [word, pair] = [Type::B32, Type::B64].map(|ty| g.pick(ty, Level::Thread));
        // With its top byte it might pass for a pointer.
        ("sum", vec![word, g.op(UShr, pair, 8)])
    };
    let ty = g.one_of(&[Type::B32, Type::B64]);
    let result = g.builder().value(Op::CallHost(name.into()), &args, ty);
    g.keep(result, Level::Thread);
}
