//! Moves parameters and results between their `.param` variables and the words that carry them
//! across a call (see [`abi`]).

use anywarp_ir::{Access, Op, Type};
use anywarp_ptx::{Operand, Scalar, StateSpace, Variable};

use super::scope::Register;
use super::{Binding, Context, Place};
use crate::abi::{self, Words};
use crate::emit::{Emitter, Val};
use crate::error::{Result, invalid};

impl<'a> Context<'a> {
    /// Declares the function's own parameters and results.
    pub(super) fn enter(&mut self) -> Result<()> {
        let signature = &self.source.signature;
        if self.source.is_kernel {
            let layout = abi::kernel_params(&signature.params)?;
            for (variable, param) in signature.params.iter().zip(layout) {
                let binding = Binding::Variable(Place::KernelParam(param.offset), variable);
                self.bind(variable.name, None, binding)?;
            }
            return Ok(());
        }
        for variable in &signature.params {
            let values: Vec<_> =
                Words::of(variable)?.types().map(|t| self.e.add_param(t)).collect();
            let binding = self.declare(variable)?;
            self.write_words(binding, &values)?;
        }
        for variable in &signature.results {
            let binding = self.declare(variable)?;
            self.results.push(binding);
        }
        Ok(())
    }

    /// The words of a register or of a `.param` variable.
    pub(super) fn read_words(&mut self, binding: Binding<'a>) -> Result<Vec<Val<'a>>> {
        let e = self.e;
        match binding {
            Binding::Register(register) | Binding::Variable(Place::Words(register), _) => {
                e.count(register.words.count as usize);
                Ok(self.registers.slice(register, e).iter().map(|&var| e.get(var)).collect())
            }
            Binding::Variable(place, variable) => {
                let ((space, base), words) = (self.place(place, variable)?, Words::of(variable)?);
                let load = |index: u32| {
                    let address = base + u64::from(index * words.ty.bytes());
                    e.value(Op::Load(Access::plain(space)), &[address], words.ty)
                };
                Ok((0..words.count).map(load).collect())
            }
            _ => Err(not_a_parameter()),
        }
    }

    fn write_words(&mut self, binding: Binding<'a>, values: &[Val<'a>]) -> Result<()> {
        let e = self.e;
        match binding {
            Binding::Register(register) | Binding::Variable(Place::Words(register), _) => {
                let values = recut(e, values, register.words);
                let vars = self.registers.slice(register, e);
                vars.iter().zip(values).for_each(|(&var, value)| e.set(var, value));
            }
            Binding::Variable(place @ Place::Local(_), variable) => {
                let (space, base) = self.place(place, variable)?;
                for (value, index) in recut(e, values, Words::of(variable)?).into_iter().zip(0..) {
                    let address = base + index * u64::from(value.ty().bytes());
                    e.effect(Op::Store(Access::plain(space)), &[address, value]);
                }
            }
            _ => return Err(not_a_parameter()),
        }
        Ok(())
    }

    /// The register or `.param` variable that an operand of a call names.
    fn parameter(&self, operand: &Operand) -> Option<Binding<'a>> {
        let &Operand::Name(name) = operand else { return None };
        self.lookup(name).filter(|binding| match binding {
            Binding::Variable(_, variable) => variable.space == StateSpace::Param,
            other => matches!(other, Binding::Register(_)),
        })
    }

    /// The words that pass `operand` for the parameter `formal`.
    pub fn argument(&mut self, operand: &Operand, formal: &Variable) -> Result<Vec<Val<'a>>> {
        let values = match self.parameter(operand) {
            Some(binding) => self.read_words(binding)?,
            None if formal.ty == Scalar::B128 => return Err(not_a_parameter()),
            None => vec![self.read(operand, formal.ty)?],
        };
        Ok(recut(self.e, &values, Words::of(formal)?))
    }

    /// Gives `operand` the words of a call's result.
    pub fn receive(&mut self, operand: &Operand, values: &[Val<'a>]) -> Result<()> {
        match self.parameter(operand) {
            Some(binding) => self.write_words(binding, values),
            None if *operand == Operand::Sink => Ok(()),
            None => Err(not_a_parameter()),
        }
    }

    /// `ld.param` from a parameter that is not in memory.
    pub fn load_param(&mut self, param: Register, offset: u64, ty: Type) -> Result<Val<'a>> {
        check_bounds(param, offset, ty)?;
        let (e, word) = (self.e, param.words.ty);
        let (vars, size) = (self.registers.slice(param, e), u64::from(word.bytes()));
        let piece = piece_type(offset, ty, word);
        let bytes = (offset..offset + u64::from(ty.bytes())).step_by(piece.bytes() as usize);
        let pieces = bytes.map(|at| match vars.get((at / size) as usize) {
            Some(&var) => e.get(var).part(at % size * 8, piece),
            None => e.int(piece, 0),
        });
        Ok(Val::join(&pieces.collect::<Vec<_>>()))
    }

    /// `st.param` to a parameter that is not in memory.
    pub fn store_param(&mut self, param: Register, offset: u64, value: Val<'a>) -> Result<()> {
        check_bounds(param, offset, value.ty())?;
        let (e, word) = (self.e, param.words.ty);
        let (vars, size) = (self.registers.slice(param, e), u64::from(word.bytes()));
        let piece = piece_type(offset, value.ty(), word);
        let bytes = (offset..).step_by(piece.bytes() as usize);
        for (part, at) in value.split(piece).into_iter().zip(bytes) {
            if let Some(&var) = vars.get((at / size) as usize) {
                e.set(var, e.get(var).insert(at % size * 8, part));
            }
        }
        Ok(())
    }
}

/// An access must start inside the parameter. It may end outside: LLVM widens those of small ones.
fn check_bounds(param: Register, offset: u64, ty: Type) -> Result<()> {
    let Words { ty: word, count } = param.words;
    if offset >= u64::from(count * word.bytes()).next_multiple_of(16) || word.min(ty) == Type::B1 {
        return Err(invalid("the access lies outside the parameter"));
    }
    Ok(())
}

/// The widest pieces of an access that never straddle two words.
fn piece_type(offset: u64, access: Type, word: Type) -> Type {
    let widest = access.min(word);
    if offset.is_multiple_of(widest.bytes().into()) { widest } else { Type::B8 }
}

/// The same bytes as other words, cut short or padded with zeros.
fn recut<'a>(e: &'a Emitter, values: &[Val<'a>], words: Words) -> Vec<Val<'a>> {
    e.count(words.count as usize);
    let (from, to) = (values.first().map_or(words.ty, |value| value.ty()), words.ty);
    let mut recut: Vec<_> = if from.min(to) == Type::B1 {
        values.iter().map(|value| value.resize(to)).collect()
    } else if from >= to {
        values.iter().flat_map(|value| value.split(to)).collect()
    } else {
        let join = |parts| Val::join(parts).resize(to);
        values.chunks((to.bits() / from.bits()) as usize).map(join).collect()
    };
    recut.resize(words.count as usize, e.int(to, 0));
    recut
}

fn not_a_parameter() -> crate::Error {
    invalid("expected a register or a .param variable")
}
