//! What one call of one thread can see.

use anywarp_ir::SharedVar;

use super::block::{Block, Frame};
use crate::check::open_for_reading;
use crate::debug::protocol::Focus;
use crate::debug::symbols::{Home, Type, Variable};
use crate::debug::value::{Data, Outcome, Scope, Value, parse_type};
use crate::host::is_library;
use crate::{names, source, threads};

pub const BUILTINS: [&str; 5] = ["threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"];

pub struct View<'a> {
    block: &'a Block<'a>,
    thread: u32,
    /// `None` if the thread has ended.
    frame: Option<&'a Frame>,
}

impl Block<'_> {
    pub fn view(&self, Focus { thread, frame }: Focus) -> View<'_> {
        let frames = self.threads.get(thread as usize);
        View {
            block: self,
            thread,
            frame: frames.and_then(|it| it.iter().rev().nth(frame as usize)),
        }
    }
}

impl View<'_> {
    fn function(&self) -> &str {
        self.frame.map_or("", |frame| &self.block.run.kernel.functions[&frame.function].name)
    }

    /// Inner ones come last.
    pub fn locals(&self) -> Outcome<Vec<Variable>> {
        let frame = self.frame.ok_or("the thread has ended")?;
        let module = self.block.run.module().ok_or("the kernel was built without -G")?;
        match self.block.run.is_statement(frame.loc) {
            true => Ok(module.locals(self.function(), frame.loc)),
            false => Err("the thread has not reached a line with variables".into()),
        }
    }

    pub fn shared(&self) -> Vec<Variable> {
        let (run, mut variables) = (self.block.run, Vec::new());
        // Lowering adds one with no name of the user's, for the size of dynamic shared memory.
        for shared in
            run.kernel.shared.iter().filter(|it| it.name != "dynamic" || it.size.is_some())
        {
            let described = run.module().and_then(|module| module.variable_at(&shared.name));
            variables.push(described.unwrap_or_else(|| self.undescribed(shared)));
        }
        variables
    }

    /// No compiler describes `extern __shared__` variables, so their type is read from the source.
    fn undescribed(&self, shared: &SharedVar) -> Variable {
        let run = self.block.run;
        let name = names::variable(&shared.name);
        let files = run.kernel.files.iter().filter(|file| !is_library(file));
        let element = files.filter_map(|file| source::lines(file)).flatten().find_map(|line| {
            let declaration =
                line.split_once("__shared__")?.1.split(['[', ';']).next()?.replace('*', " * ");
            let mut words: Vec<&str> = declaration.split_whitespace().collect();
            words.retain(|word| !word.contains('(') && *word != "extern");
            parse_type(words.strip_suffix(&[&name[..]])?, self)
        });
        let element = element.unwrap_or_else(|| Type::named("unsigned char"));
        let bytes = u64::from(shared.size.unwrap_or(run.launch.dynamic_shared_bytes));
        let length = bytes / element.bytes().max(1);
        Variable {
            name,
            ty: Type::Array(element.into(), length),
            home: Home::Symbol(shared.name.clone(), 0),
        }
    }

    pub fn is_shared(&self, variable: &Variable) -> bool {
        let mut shared = self.block.run.kernel.shared.iter();
        matches!(&variable.home, Home::Symbol(symbol, _) if shared.any(|it| it.name == *symbol))
    }

    pub fn value(&self, variable: Variable) -> Outcome {
        let Variable { name, ty, home } = variable;
        let address = match home {
            Home::Constant(bits) => return Ok(Value::of_bits(ty, bits.into())),
            Home::Symbol(symbol, offset) => self.address(&symbol, offset),
            Home::Unknown => None,
        };
        let address = address.ok_or_else(|| format!("`{name}` has no place in memory"))?;
        Value { ty, data: Data::At(address) }.referent(self)
    }

    fn address(&self, symbol: &str, offset: u64) -> Option<u64> {
        let Block { run, memory, .. } = self.block;
        if let Some(shared) = run.kernel.shared.iter().find(|it| it.name == symbol) {
            return (memory.shared.start + u64::from(shared.offset)).checked_add(offset);
        }
        if let Some(index) = run.module()?.variables.iter().position(|it| it == symbol) {
            return run.launch.variables.get(index)?.checked_add(offset);
        }
        // The checker has cut the frame into pieces, with gaps between.
        let (frame, mut end, mut left) = (self.frame?, 0_u64, offset);
        let stack = memory.local.start + u64::from(self.thread) * memory.local_stride;
        for local in &run.kernel.functions[&frame.function].locals {
            let (start, size) = (end.next_multiple_of(local.align.into()), u64::from(local.size));
            end = start + size;
            if local.name.starts_with(symbol) {
                if left < size {
                    return Some(stack + frame.offset + start + left);
                }
                left -= size;
            }
        }
        None
    }

    fn builtin(&self, name: &str) -> Option<Value> {
        let grid = self.block.run.grid;
        let triple = match name {
            "threadIdx" => threads::position(self.thread, grid.block),
            "blockIdx" => self.block.id,
            "blockDim" => grid.block,
            "gridDim" => grid.size,
            "warpSize" => return Some(Value::of_bits(Type::named("int"), 32)),
            _ => return None,
        };
        Some(Value { ty: Type::Triple, data: Data::Bytes(triple.map(u32::to_le_bytes).concat()) })
    }
}

impl Scope for View<'_> {
    fn variable(&self, name: &str) -> Outcome {
        if let Some(builtin) = self.builtin(name) {
            return Ok(builtin);
        }
        let locals = self.locals();
        let local = |name: &str| locals.iter().flatten().rfind(|it| it.name == name).cloned();
        if let Some(variable) = local(name) {
            return self.value(variable);
        }
        if let Some(Ok(member)) = local("this").map(|this| self.value(this)?.member(name, self)) {
            return Ok(member);
        }
        let globals = self.block.run.module().into_iter().flat_map(|module| module.globals());
        if let Some(variable) = self.shared().into_iter().find(|it| it.name == name) {
            return self.value(variable);
        }
        let mut named = globals.filter(|it| it.name == name).map(|it| self.value(it));
        let Some(value) = named.next().transpose()? else {
            return locals.and(Err(format!("there is no `{name}` here")));
        };
        let differs = |other: Value| matches!((&value.data, other.data), (&Data::At(a), Data::At(b)) if a != b);
        if named.flatten().any(differs) {
            return Err(format!(
                "several variables are named `{name}`; copy the one you mean to a local"
            ));
        }
        Ok(value)
    }

    fn find_type(&self, name: &str) -> Option<Type> {
        self.block.run.module()?.find_type(self.function(), name)
    }

    fn read(&self, address: u64, bytes: u64) -> Outcome<Vec<u8>> {
        let memory = &self.block.memory;
        let mut own = [&memory.shared, &memory.local, &memory.param].into_iter();
        if !own.any(|it| it.contains(&address) && bytes <= it.end - address)
            && !open_for_reading(address, bytes)
        {
            return Err(format!("no device memory at {address:#x}"));
        }
        // SAFETY: the bytes lie in the block's own memory or in an allocation that is open. Work in
        // other streams may write them, so no reference is made.
        Ok((0..bytes).map(|at| unsafe { ((address + at) as *const u8).read_volatile() }).collect())
    }
}
