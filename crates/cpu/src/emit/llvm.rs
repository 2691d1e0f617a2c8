//! Writing LLVM IR as text.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Target;

/// The type of a scalar, or of a vector's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Int(u32),
    Float(u32),
    Ptr,
}

/// An LLVM type; one lane makes a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ty {
    pub element: Element,
    pub lanes: u32,
}

impl Ty {
    pub const I1: Self = Self::int(1);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const PTR: Self = Self { element: Element::Ptr, lanes: 1 };

    pub const fn int(bits: u32) -> Self {
        Self { element: Element::Int(bits), lanes: 1 }
    }

    /// The width of an element.
    pub fn bits(self) -> u32 {
        match self.element {
            Element::Int(bits) | Element::Float(bits) => bits,
            Element::Ptr => 64,
        }
    }

    /// The size of an element.
    pub fn bytes(self) -> u32 {
        self.bits() / 8
    }

    pub fn times(self, lanes: u32) -> Self {
        Self { lanes, ..self }
    }

    pub fn ints(self, bits: u32) -> Self {
        Self { element: Element::Int(bits), ..self }
    }

    pub fn floats(self, bits: u32) -> Self {
        Self { element: Element::Float(bits), ..self }
    }

    /// The form that names of intrinsics use.
    pub fn suffix(self) -> String {
        let lanes = if self.lanes > 1 { format!("v{}", self.lanes) } else { String::new() };
        match self.element {
            Element::Int(bits) => format!("{lanes}i{bits}"),
            Element::Float(bits) => format!("{lanes}f{bits}"),
            Element::Ptr => format!("{lanes}p0"),
        }
    }

    /// The integer `value` in every lane.
    pub fn constant(self, value: impl Into<i128>) -> Val {
        let unused = 128 - self.bits();
        match value.into() << unused >> unused {
            0 => self.zero(),
            value if self.lanes == 1 => self.text(value),
            value => self.text(format_args!("splat ({} {value})", self.times(1))),
        }
    }

    /// A number that this float type holds exactly, in every lane.
    pub fn float_constant(self, value: f64) -> Val {
        let bits = format!("0x{:016X}", value.to_bits());
        if self.lanes == 1 {
            self.text(bits)
        } else {
            self.text(format_args!("splat ({} {bits})", self.times(1)))
        }
    }

    /// Integers given by lane.
    pub fn by_lane(self, value: impl Fn(u32) -> i64) -> Val {
        let lanes: Vec<_> =
            (0..self.lanes).map(|lane| self.times(1).constant(value(lane))).collect();
        if self.lanes == 1 {
            lanes[0].clone()
        } else {
            self.text(format_args!("<{}>", list(&lanes)))
        }
    }

    pub fn zero(self) -> Val {
        self.text(if self.lanes == 1 && matches!(self.element, Element::Int(_)) {
            "0"
        } else {
            "zeroinitializer"
        })
    }

    /// An operand of this type.
    pub fn text(self, text: impl Display) -> Val {
        Val { ty: self, text: text.to_string().into() }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.element {
            _ if self.lanes > 1 => write!(f, "<{} x {}>", self.lanes, self.times(1)),
            Element::Int(bits) => write!(f, "i{bits}"),
            Element::Float(16) => f.write_str("half"),
            Element::Float(32) => f.write_str("float"),
            Element::Float(_) => f.write_str("double"),
            Element::Ptr => f.write_str("ptr"),
        }
    }
}

/// An operand; it is displayed with its type.
#[derive(Clone, Debug, PartialEq)]
pub struct Val {
    pub ty: Ty,
    pub text: Rc<str>,
}

impl Display for Val {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.text)
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A mutable variable. LLVM turns it into SSA values.
#[derive(Clone, Debug)]
pub struct Var {
    pub ty: Ty,
    address: Val,
}

/// A basic block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Label(u32);

/// The body of one function.
#[derive(Default)]
pub struct Writer {
    allocas: String,
    body: String,
    names: u32,
    /// The pure instructions of the current block, to write each once.
    written: FxHashMap<String, Val>,
    pub declarations: BTreeSet<String>,
    has_mask_registers: bool,
    has_lax_extremes: bool,
    /// The values and variables that may take some bits from one vector and the rest from another.
    blends: FxHashSet<Rc<str>>,
}

impl Writer {
    pub fn new(target: &Target) -> Self {
        let (has_mask_registers, has_lax_extremes) =
            (target.mask_registers, target.has_lax_extremes());
        Self { has_mask_registers, has_lax_extremes, ..Self::default() }
    }

    pub fn finish(self) -> String {
        self.allocas + &self.body
    }

    pub fn statement(&mut self, text: impl Display) {
        let _ = writeln!(self.body, "  {text}");
    }

    fn name(&mut self, ty: Ty) -> Val {
        self.names += 1;
        ty.text(format_args!("%v{}", self.names))
    }

    /// An instruction with a result, which reads or writes memory.
    pub fn effect(&mut self, ty: Ty, text: impl Display) -> Val {
        let result = self.name(ty);
        self.statement(format_args!("{} = {text}", result.text));
        result
    }

    /// An instruction whose result depends on its operands alone.
    pub fn pure(&mut self, ty: Ty, text: impl Display) -> Val {
        let text = text.to_string();
        if let Some(known) = self.written.get(&text) {
            return known.clone();
        }
        let result = self.effect(ty, &text);
        self.written.insert(text, result.clone());
        result
    }

    pub fn label(&mut self) -> Label {
        self.names += 1;
        Label(self.names)
    }

    /// Starts a block; the one before has ended.
    pub fn start(&mut self, label: Label) {
        let _ = writeln!(self.body, "b{}:", label.0);
        self.written.clear();
    }

    /// Ends the block with `terminator`. What is written next is unreachable.
    pub fn leave(&mut self, terminator: impl Display) {
        self.statement(terminator);
        let unreachable = self.label();
        self.start(unreachable);
    }

    pub fn jump(&mut self, to: Label) {
        self.statement(format_args!("br label %b{}", to.0));
    }

    /// Goes on in `label`, which other blocks may jump to as well.
    pub fn join(&mut self, label: Label) {
        self.jump(label);
        self.start(label);
    }

    pub fn branch(&mut self, condition: &Val, then: Label, otherwise: Label) {
        self.statement(format_args!("br {condition}, label %b{}, label %b{}", then.0, otherwise.0));
    }

    pub fn binary(&mut self, op: &str, a: &Val, b: &Val) -> Val {
        let result = self.pure(a.ty, format_args!("{op} {a}, {}", b.text));
        if self.has_mask_registers && matches!(op, "or" | "xor") && a.ty.bits() >= 32 {
            self.blends.extend((a.ty.lanes > 1).then(|| result.text.clone()));
        }
        result
    }

    fn note_copy(&mut self, from: &Val, to: &Val) {
        if self.blends.contains(&from.text) {
            self.blends.insert(to.text.clone());
        }
    }

    /// Keeps a blend from merging with a `select`. Up to version 22, LLVM gives a masked
    /// `vpternlog` with an operand in memory the wrong table.
    fn apart(&mut self, a: &Val) -> Val {
        if !self.blends.contains(&a.text) || a.ty.lanes == 1 || !matches!(a.ty.bits(), 32 | 64) {
            return a.clone();
        }
        self.fenced(a)
    }

    /// The same value, though LLVM cannot tell. It costs no instruction.
    pub fn fenced(&mut self, a: &Val) -> Val {
        let float = self.float(a);
        let fenced = self.intrinsic("arithmetic.fence", float.ty, &[&float]);
        self.bitcast(&fenced, a.ty)
    }

    pub fn binary_imm(&mut self, op: &str, a: &Val, b: impl Into<i128>) -> Val {
        match (op, b.into()) {
            ("add" | "shl" | "lshr" | "or", 0) | ("mul", 1) => a.clone(),
            (_, b) => self.binary(op, a, &a.ty.constant(b)),
        }
    }

    /// `op` is a predicate with its instruction, such as `icmp ult`.
    pub fn compare(&mut self, op: &str, a: &Val, b: &Val) -> Val {
        self.pure(a.ty.ints(1), format_args!("{op} {a}, {}", b.text))
    }

    pub fn compare_imm(&mut self, op: &str, a: &Val, b: impl Into<i128>) -> Val {
        self.compare(op, a, &a.ty.constant(b))
    }

    pub fn select(&mut self, condition: &Val, a: &Val, b: &Val) -> Val {
        let b = self.bitcast(b, a.ty);
        let hides = self.has_lax_extremes && matches!(a.ty.element, Element::Float(_));
        let [a, b] = [a, &b].map(|side| match hides && side.text.starts_with('%') {
            true => self.fenced(side),
            false => self.apart(side),
        });
        self.pure(a.ty, format_args!("select {condition}, {a}, {b}"))
    }

    pub fn cast(&mut self, op: &str, a: &Val, to: Ty) -> Val {
        if a.ty == to { a.clone() } else { self.pure(to, format_args!("{op} {a} to {to}")) }
    }

    pub fn bitcast(&mut self, a: &Val, to: Ty) -> Val {
        let result = self.cast("bitcast", a, to);
        self.note_copy(a, &result);
        result
    }

    /// The same bits as integers.
    pub fn int(&mut self, a: &Val) -> Val {
        self.bitcast(a, a.ty.ints(a.ty.bits()))
    }

    /// The same bits as floats.
    pub fn float(&mut self, a: &Val) -> Val {
        self.bitcast(a, a.ty.floats(a.ty.bits()))
    }

    /// Integers truncated, or widened by `extend`, to `bits`.
    pub fn resize(&mut self, extend: &str, a: &Val, bits: u32) -> Val {
        let a = self.int(a);
        self.cast(if bits < a.ty.bits() { "trunc" } else { extend }, &a, a.ty.ints(bits))
    }

    pub fn splat(&mut self, a: &Val, lanes: u32) -> Val {
        let ty = a.ty.times(lanes);
        if a.ty.lanes == lanes {
            a.clone()
        } else if let Ok(constant) = a.text.parse::<i128>() {
            ty.constant(constant)
        } else {
            let first = self.pure(ty, format_args!("insertelement {ty} poison, {a}, i32 0"));
            self.pure(
                ty,
                format_args!("shufflevector {first}, {ty} poison, {}", ty.ints(32).zero()),
            )
        }
    }

    pub fn extract(&mut self, a: &Val, lane: &Val) -> Val {
        if a.ty.lanes == 1 {
            a.clone()
        } else {
            self.pure(a.ty.times(1), format_args!("extractelement {a}, {lane}"))
        }
    }

    /// A vector of `lanes` whose lane `i` is lane `pick(i)` of `a`.
    pub fn permute(&mut self, a: &Val, lanes: u32, pick: impl Fn(u32) -> u32) -> Val {
        if lanes == 1 {
            return self.extract(a, &Ty::I32.constant(pick(0)));
        } else if a.ty.lanes == 1 {
            return self.splat(a, lanes);
        } else if lanes == a.ty.lanes && (0..lanes).all(|lane| pick(lane) == lane) {
            return a.clone();
        }
        let picks = Ty::I32.times(lanes).by_lane(|lane| pick(lane).into());
        self.pure(a.ty.times(lanes), format_args!("shufflevector {a}, {} poison, {picks}", a.ty))
    }

    /// The lanes of all `pieces`, which have one type and whose number is a power of two.
    pub fn concat(&mut self, pieces: &[Val]) -> Val {
        let ty = pieces[0].ty.times(pieces[0].ty.lanes * pieces.len() as u32);
        if pieces.len() == 1 {
            return pieces[0].clone();
        } else if pieces[0].ty.lanes == 1 {
            return pieces.iter().enumerate().fold(ty.text("poison"), |vector, (lane, piece)| {
                self.pure(ty, format_args!("insertelement {vector}, {piece}, i32 {lane}"))
            });
        }
        let (low, high) = pieces.split_at(pieces.len() / 2);
        let (low, high) = (self.concat(low), self.concat(high));
        self.pure(
            ty,
            format_args!("shufflevector {low}, {high}, {}", ty.ints(32).by_lane(i64::from)),
        )
    }

    /// Transposes the 4 x 4 matrices that four vectors form in each four lanes. No step crosses
    /// those, which makes each one cheap instruction.
    pub fn transpose_quads(&mut self, [a, b, c, d]: &[Val; 4]) -> [Val; 4] {
        let mut mix = |x: &Val, y: &Val, picks: [u32; 4]| {
            let pick = |lane: u32| picks[lane as usize % 4];
            let picks = x.ty.ints(32).by_lane(|lane| {
                (lane / 4 * 4 + pick(lane) % 4 + pick(lane) / 4 * x.ty.lanes).into()
            });
            self.pure(x.ty, format_args!("shufflevector {x}, {y}, {picks}"))
        };
        let [low, high] =
            [[0, 4, 1, 5], [2, 6, 3, 7]].map(|picks| (mix(a, b, picks), mix(c, d, picks)));
        [(&low, 0), (&low, 2), (&high, 0), (&high, 2)]
            .map(|((x, y), at)| mix(x, y, [at, at + 1, at + 4, at + 5]))
    }

    /// `pointer + index * scale`; the index is signed and may be a vector.
    pub fn offset(&mut self, pointer: &Val, index: &Val, scale: u64) -> Val {
        if &*index.text == "0" {
            return pointer.clone();
        }
        let ty = Ty::PTR.times(pointer.ty.lanes.max(index.ty.lanes));
        self.pure(ty, format_args!("getelementptr [{scale} x i8], {pointer}, {index}"))
    }

    pub fn offset_imm(&mut self, pointer: &Val, bytes: impl Into<i128>) -> Val {
        self.offset(pointer, &Ty::I64.constant(bytes), 1)
    }

    pub fn load(&mut self, ty: Ty, pointer: &Val) -> Val {
        self.effect(ty, format_args!("load {ty}, {pointer}, align 1"))
    }

    /// A load from memory that does not change while the function runs.
    pub fn load_invariant(&mut self, ty: Ty, pointer: &Val) -> Val {
        self.pure(ty, format_args!("load {ty}, {pointer}, align 1, !invariant.load !{{}}"))
    }

    /// A masked load or gather, by its intrinsic's name. Freezing the result keeps LLVM 22 from
    /// merging it with a later `select`, which moves the load past the stores in between.
    pub fn masked_load(&mut self, ty: Ty, name: &str, from: &Val, flags: &Val) -> Val {
        let call = self.call(ty, name, &[from, &Ty::I32.constant(1), flags, &ty.zero()]);
        let loaded = self.effect(ty, call);
        self.pure(ty, format_args!("freeze {loaded}"))
    }

    pub fn store(&mut self, value: &Val, pointer: &Val) {
        self.statement(format_args!("store {value}, {pointer}, align 1"));
    }

    /// Declares a function, and gives the text of a call.
    pub fn call(&mut self, result: impl Display, name: &str, args: &[&Val]) -> String {
        self.declarations
            .insert(format!("declare {result} @{name}({})", list(args.iter().map(|arg| arg.ty))));
        format!("call {result} @{name}({})", list(args))
    }

    /// Calls a pure function of the module, which `body` writes once. It has the regions' attributes.
    pub fn call_routine(
        &mut self,
        result: Ty,
        name: &str,
        args: &[Val],
        body: impl FnOnce(&mut Self, &[Val]) -> Val,
    ) -> Val {
        let head = format!("define internal {result} @{name}(");
        if !self.declarations.iter().any(|known| known.starts_with(&head)) {
            let Self { has_mask_registers, has_lax_extremes, .. } = *self;
            let mut w = Self { has_mask_registers, has_lax_extremes, ..Self::default() };
            let params: Vec<_> = args.iter().map(|arg| w.name(arg.ty)).collect();
            let value = body(&mut w, &params);
            w.statement(format_args!("ret {value}"));
            self.declarations.append(&mut w.declarations);
            self.declarations.insert(format!("{head}{}) #0 {{\n{}}}", list(&params), w.finish()));
        }
        self.pure(result, format_args!("call {result} @{name}({})", list(args)))
    }

    /// A pure intrinsic that is overloaded on its first operand's type.
    pub fn intrinsic(&mut self, name: &str, result: Ty, args: &[&Val]) -> Val {
        let call = self.call(result, &format!("llvm.{name}.{}", args[0].ty.suffix()), args);
        self.pure(result, call)
    }

    /// The same value, of which the optimiser knows nothing; `register` names where it is held.
    pub fn opaque(&mut self, a: &Val, register: &str) -> Val {
        self.pure(
            a.ty,
            format_args!(
                "call {} asm \"\", \"={register},0\"({a}) memory(none) nounwind willreturn",
                a.ty
            ),
        )
    }

    /// Stack memory that lasts for the function.
    pub fn buffer(&mut self, bytes: u32) -> Val {
        let address = self.name(Ty::PTR);
        let _ = writeln!(self.allocas, "  {} = alloca [{bytes} x i8], align 64", address.text);
        address
    }

    pub fn variable(&mut self, ty: Ty) -> Var {
        let address = self.name(Ty::PTR);
        let _ = writeln!(self.allocas, "  {} = alloca {ty}", address.text);
        Var { ty, address }
    }

    /// A variable that holds `value` from here on.
    pub fn variable_with(&mut self, value: &Val) -> Var {
        let variable = self.variable(value.ty);
        self.set(&variable, value);
        variable
    }

    pub fn get(&mut self, variable: &Var) -> Val {
        let Var { ty, address } = variable;
        let value = self.effect(*ty, format_args!("load {ty}, {address}"));
        self.note_copy(address, &value);
        value
    }

    pub fn set(&mut self, variable: &Var, value: &Val) {
        let value = self.bitcast(value, variable.ty);
        self.note_copy(&value, &variable.address);
        self.statement(format_args!("store {value}, {}", variable.address));
    }
}
