//! Lowers one function, statement by statement.
//!
//! Each instruction reads its operands and queues its writes through a [`Context`]; the writes land
//! when it is done, so it may name a register on both sides. Under a guard, a pure instruction runs
//! anyway and its writes become selects, and any other is branched around.

mod modifiers;
mod operands;
mod params;
mod scope;

use anywarp_ir::{FuncId, Function, Loc, Local, MatrixOp, Terminator, Type};
use anywarp_ptx::{self as ptx, Linkage, Operand, Scalar, StateSpace, Statement, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use self::operands::Address;
pub(crate) use self::scope::{Binding, Place};
use self::scope::{Registers, Scopes};
use crate::abi::{self, Words};
use crate::emit::{Emitter, Known, Val, Var};
use crate::error::{Error, Result, invalid};
use crate::instructions::{self, Kind};
use crate::kernel::Reach;
use crate::link::{Entity, Program, Site};

/// The largest [size](Emitter::size) of a kernel, with all that it calls.
const MAX_SIZE: usize = 1 << 23;
const MAX_MODIFIERS: usize = 32;
/// The most local memory that a kernel and all that it calls declare, far above CUDA's 512 KiB
/// for a thread.
const MAX_LOCAL_BYTES: u64 = 1 << 24;
/// Each thread's stack is padded to this.
const MAX_LOCAL_ALIGN: u32 = 1 << 16;

/// All that the expansion of an instruction can see.
pub(crate) struct Context<'a> {
    pub e: &'a Emitter,
    pub program: &'a Program,
    pub reach: &'a mut Reach,
    pub source: &'a ptx::Function,
    pub names: &'a ptx::Names,
    /// The products that the device has.
    pub matrix_ops: &'a [MatrixOp],
    /// The flag of `add.cc` and its kin.
    pub carry: Var,
    input: usize,
    scopes: Scopes<'a>,
    registers: Registers,
    /// How many instructions may write each name.
    write_counts: FxHashMap<Symbol, u32>,
    address_taken: FxHashSet<Symbol>,
    /// The function's results.
    results: Vec<Binding<'a>>,

    /// The guard of the current instruction, if it handles that itself.
    pub guard: Option<Val<'a>>,
    /// The modifiers of the current instruction that are not yet taken.
    modifiers: SmallVec<[&'a str; 8]>,
    operands: &'a [Operand],
    operands_used: usize,
    /// Its writes, each with whether no other instruction writes that variable.
    writes: Vec<(Var, Val<'a>, bool)>,
}

pub(crate) fn lower(
    program: &Program,
    id: FuncId,
    matrix_ops: &[MatrixOp],
    reach: &mut Reach,
) -> Result<Function> {
    let (source, input) = (program.function(id), program.functions[id].input);
    let locate = |error: Error| error.at(input, source.line);
    let results = abi::result_types(&source.signature).map_err(locate)?;
    let emitter = Emitter::new(program.function_name(id), results);
    let mut context = Context {
        e: &emitter,
        program,
        reach,
        source,
        names: &program.inputs[input].names,
        matrix_ops,
        carry: emitter.variable(Type::B1),
        input,
        scopes: Scopes::default(),
        registers: Registers::default(),
        write_counts: FxHashMap::default(),
        address_taken: FxHashSet::default(),
        results: Vec::new(),
        guard: None,
        modifiers: SmallVec::new(),
        operands: &[],
        operands_used: 0,
        writes: Vec::new(),
    };
    context.body(source.body.as_deref().unwrap_or_default()).map_err(locate)?;
    drop(context);
    reach.size += emitter.size();
    emitter.finish().map_err(locate)
}

/// The statements that name a place or a list, for each block in the order in which blocks open.
fn labels_by_block(body: &[Statement]) -> Vec<Vec<&Statement>> {
    let (mut blocks, mut enclosing, mut current) = (vec![Vec::new()], Vec::new(), 0);
    for statement in body {
        match statement {
            Statement::Open => {
                enclosing.push(std::mem::replace(&mut current, blocks.len()));
                blocks.push(Vec::new());
            }
            Statement::Close => current = enclosing.pop().unwrap_or(0),
            Statement::Label(..) | Statement::Targets(..) | Statement::Prototype(..) => {
                blocks[current].push(statement);
            }
            _ => {}
        }
    }
    blocks
}

impl<'a> Context<'a> {
    fn body(&mut self, body: &'a [Statement]) -> Result<()> {
        self.survey();
        self.enter()?;
        let mut labels = labels_by_block(body).into_iter();
        self.open(labels.next().unwrap_or_default())?;
        for statement in body {
            let input = self.input;
            match statement {
                Statement::Open => self.open(labels.next().unwrap_or_default())?,
                Statement::Close => self.scopes.close(),
                Statement::Label(name, _) => self.e.place(self.label(*name)?),
                Statement::Declare(variable) => {
                    self.declare(variable).map_err(|error| error.at(input, variable.line))?;
                }
                &Statement::Static(index) => self.declare_static(Site { input, index })?,
                Statement::Targets(..) | Statement::Prototype(..) => {}
                Statement::Loc { at, .. } => {
                    let file = self.reach.file(self.program, input, at.file);
                    let loc = file.map(|file| Loc { file, line: at.line, column: at.column });
                    self.e.set_loc(loc.filter(|loc| loc.line != 0).unwrap_or_default());
                }
                Statement::Instruction(instruction) => {
                    self.instruction(instruction).map_err(|error| {
                        let opcode = &self.names[instruction.opcode];
                        let message = format!("{opcode:.200}: {}", error.message);
                        Error { message, ..error }.at(input, instruction.line)
                    })?;
                }
            }
        }
        self.leave()?;
        self.check_size()
    }

    /// Finds the names that are written once and those whose address is taken. Scopes are ignored,
    /// which errs on the safe side.
    fn survey(&mut self) {
        for instruction in self.source.instructions() {
            let opcode = &self.names[instruction.opcode];
            let Some((first, rest)) = instruction.operands.split_first() else { continue };
            first.visit_names(&mut |name| *self.write_counts.entry(name).or_default() += 1);
            if opcode.starts_with("mov") || opcode.starts_with("cvta") {
                for operand in rest {
                    operand.visit_names(&mut |name| _ = self.address_taken.insert(name));
                }
            }
        }
        // The caller writes the parameters too.
        for param in &self.source.signature.params {
            self.write_counts.remove(&param.name);
        }
    }

    fn open(&mut self, labels: Vec<&'a Statement>) -> Result<()> {
        self.scopes.open();
        for statement in labels {
            let (name, line, binding) = match statement {
                Statement::Label(name, line) => (name, line, Binding::Label(self.e.add_block())),
                Statement::Targets(name, line, list) => (name, line, Binding::Targets(list)),
                Statement::Prototype(name, line, types) => (name, line, Binding::Prototype(types)),
                _ => continue,
            };
            let bound = self.bind(*name, None, binding).and_then(|()| self.check_size());
            bound.map_err(|error| error.at(self.input, *line))?;
        }
        Ok(())
    }

    /// Brings a register, parameter or local variable into scope.
    fn declare(&mut self, variable: &'a ptx::Variable) -> Result<Binding<'a>> {
        let binding = match variable.space {
            StateSpace::Reg => Binding::Register(self.registers.declare(Words::of(variable)?)),
            StateSpace::Param if !self.address_taken.contains(&variable.name) => {
                let register = self.registers.declare(Words::of(variable)?);
                // Without this, a partly written word would keep its last call's bytes alive.
                for var in self.registers.vars(register, self.e) {
                    self.e.set(var, self.e.int(register.words.ty, 0));
                }
                Binding::Variable(Place::Words(register), variable)
            }
            _ => Binding::Variable(Place::Local(self.add_local(variable)?), variable),
        };
        self.bind(variable.name, variable.range, binding)?;
        self.check_size().map(|()| binding)
    }

    fn add_local(&mut self, variable: &ptx::Variable) -> Result<u32> {
        let (mut size, mut align) = (variable.size.unwrap_or(u64::MAX), variable.align);
        if variable.space == StateSpace::Param {
            let Words { ty, count } = Words::of(variable)?;
            (size, align) = (u64::from(count * ty.bytes()), align.max(ty.bytes()));
        }
        if align > MAX_LOCAL_ALIGN {
            return Err(invalid(format!(
                "a local is aligned to more than {MAX_LOCAL_ALIGN} bytes"
            )));
        }
        let end = self.reach.local_bytes.saturating_add(size.max(1));
        if end > MAX_LOCAL_BYTES {
            return Err(invalid(format!("local variables take more than {MAX_LOCAL_BYTES} bytes")));
        }
        // However they are ordered, no more padding than this comes before it.
        self.reach.local_bytes = end + u64::from(align - 1);
        let name = self.names[variable.name].into();
        Ok(self.e.add_local(Local { name, size: size as u32, align }))
    }

    fn declare_static(&mut self, site: Site) -> Result<()> {
        let variable = self.program.variable(site);
        if variable.linkage != Linkage::Block {
            return Ok(());
        }
        self.bind(variable.name, None, Binding::Variable(Place::Static(site), variable))
            .map_err(|error| error.at(site.input, variable.line))
    }

    fn bind(&mut self, name: Symbol, range: Option<u32>, binding: Binding<'a>) -> Result<()> {
        let is_new = match (range, binding) {
            (Some(count), Binding::Register(first)) => self.scopes.bind_range(name, count, first),
            _ => self.scopes.bind(name, binding),
        };
        if !is_new {
            return Err(invalid(format!("`{:.200}` is declared twice", &self.names[name])));
        }
        Ok(())
    }

    /// What a name means here; `None` for a special register or an undeclared name.
    pub fn lookup(&self, name: Symbol) -> Option<Binding<'a>> {
        self.scopes.find(name, self.names).or_else(|| {
            Some(match *self.program.scopes[self.input].get(&name)? {
                Entity::Function(id) => Binding::Function(id),
                Entity::Variable(site) => {
                    Binding::Variable(Place::Static(site), self.program.variable(site))
                }
            })
        })
    }

    /// The error for a name that is not `what` it should be.
    pub fn misnamed(&self, name: Symbol, what: &str) -> Error {
        let what = if self.lookup(name).is_some() { what } else { "declared" };
        invalid(format!("`{:.200}` is not {what}", &self.names[name]))
    }

    pub fn label(&self, name: Symbol) -> Result<anywarp_ir::Block> {
        match self.lookup(name) {
            Some(Binding::Label(block)) => Ok(block),
            _ => Err(self.misnamed(name, "a label")),
        }
    }

    /// Returns from the function.
    pub fn leave(&mut self) -> Result<()> {
        let mut values = Vec::new();
        for result in self.results.clone() {
            values.extend(self.read_words(result)?);
        }
        self.e.terminate(Terminator::Return(Val::ids(&values).into_vec()));
        Ok(())
    }

    fn instruction(&mut self, instruction: &'a ptx::Instruction) -> Result<()> {
        let mut words = self.names[instruction.opcode].split('.');
        let (kind, expand) = instructions::find(words.next().unwrap_or_default())?;
        self.modifiers = words.take(MAX_MODIFIERS + 1).collect();
        if self.modifiers.len() > MAX_MODIFIERS {
            return Err(invalid(format!("more than {MAX_MODIFIERS} modifiers")));
        }
        (self.operands, self.operands_used) = (&instruction.operands, 0);
        let guard = match instruction.guard {
            Some(guard) => {
                let predicate = self.read(&Operand::Name(guard.predicate), Scalar::Pred)?;
                Some(predicate ^ u64::from(guard.negated))
            }
            None => None,
        };
        match (guard, kind) {
            (Some(guard), Kind::Effect) => self.e.when(guard, || self.run(expand, None))?,
            _ => self.run(expand, guard)?,
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        if self.reach.size + self.e.size() > MAX_SIZE {
            return Err(invalid(format!("the kernel needs more than {MAX_SIZE} values; split it")));
        }
        Ok(())
    }

    fn run(&mut self, expand: instructions::Expand, guard: Option<Val<'a>>) -> Result<()> {
        self.guard = guard;
        expand(self)?;
        self.no_more_modifiers()?;
        if self.operands_used < self.operands.len() {
            return Err(invalid("too many operands"));
        }
        for (var, value, is_only_write) in self.writes.drain(..) {
            match guard {
                Some(guard) => self.e.set(var, guard.select(value, self.e.get(var))),
                None => self.e.set(var, value),
            }
            // This lets expansions fold the masks and counts that nvcc keeps in registers.
            if is_only_write && guard.is_none() && value.constant().is_some() {
                self.e.pin(var, value);
            }
        }
        Ok(())
    }

    /// Queues a write to a variable that is no register.
    pub fn assign(&mut self, var: Var, value: Val<'a>) {
        self.writes.push((var, value, false));
    }
}
