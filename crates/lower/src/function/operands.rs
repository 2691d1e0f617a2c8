//! Reads and writes operands. A register may be wider than the instruction's type: a read takes its
//! low bits, and a write extends.

use anywarp_ir::{Op, Space, Type};
use anywarp_ptx::{Operand, Scalar, StateSpace, Symbol, Variable};
use smallvec::SmallVec;

use super::scope::Register;
use super::{Binding, Context, Place};
use crate::emit::{Known, Val, Var};
use crate::error::{Result, invalid};
use crate::instructions::special;

/// What a memory operand names.
#[derive(Clone, Copy)]
pub(crate) enum Address<'a> {
    Memory(Space, Val<'a>),
    /// This byte of a call's parameter that is not in memory.
    Words(Register, u64),
}

impl<'a> Context<'a> {
    pub fn operand(&mut self, index: usize) -> Result<&'a Operand> {
        self.optional(index).ok_or_else(|| invalid("too few operands"))
    }

    pub fn optional(&mut self, index: usize) -> Option<&'a Operand> {
        self.operands_used = self.operands_used.max(index + 1);
        self.peek_operand(index)
    }

    /// Looks at an operand without counting it as used.
    pub fn peek_operand(&self, index: usize) -> Option<&'a Operand> {
        self.operands.get(index)
    }

    /// Accepts the remaining operands without looking at them.
    pub fn ignore_operands(&mut self) {
        self.operands_used = usize::MAX;
    }

    /// The value of operand `index`.
    pub fn src(&mut self, index: usize, ty: Scalar) -> Result<Val<'a>> {
        let operand = self.operand(index)?;
        self.read(operand, ty)
    }

    /// Takes a type from the `classes`, and reads the first source as that type.
    pub fn typed_src(&mut self, classes: &[&[Scalar]]) -> Result<Val<'a>> {
        let ty = self.ty(classes)?;
        self.src(1, ty)
    }

    /// The value of operand `index`, which must be a constant.
    pub fn immediate(&mut self, index: usize) -> Result<u64> {
        self.src(index, Scalar::U32)?.constant().ok_or_else(|| invalid("expected a constant"))
    }

    /// The `count` elements of operand `index`.
    pub fn src_all(&mut self, index: usize, ty: Scalar, count: usize) -> Result<Vec<Val<'a>>> {
        let operand = self.operand(index)?;
        self.read_all(operand, ty, count)
    }

    /// Writes the elements of the first operand.
    pub fn results(&mut self, values: &[Val<'a>], signed: bool) -> Result<()> {
        let operand = self.operand(0)?;
        self.write_all(operand, values, signed)
    }

    /// The values of the `N` operands from `first` on.
    pub fn srcs<const N: usize>(&mut self, first: usize, ty: Scalar) -> Result<[Val<'a>; N]> {
        let mut values = [self.src(first, ty)?; N];
        for (offset, value) in values.iter_mut().enumerate().skip(1) {
            *value = self.src(first + offset, ty)?;
        }
        Ok(values)
    }

    /// Writes the first operand.
    pub fn result(&mut self, value: Val<'a>) -> Result<()> {
        self.results(&[value], false)
    }

    /// Writes a first operand of the form `d` or `d|p`.
    pub fn result_pair(&mut self, first: Val<'a>, second: Val<'a>) -> Result<()> {
        match self.operand(0)? {
            Operand::Pair(pair) => {
                self.write(&pair[0], first, false)?;
                self.write(&pair[1], second, false)
            }
            single => self.write(single, first, false),
        }
    }

    /// The variables of a register or of one element of a vector register.
    fn register(&mut self, operand: &Operand) -> Result<Option<SmallVec<[Var; 4]>>> {
        let (name, member) = match *operand {
            Operand::Name(name) => (name, None),
            Operand::Member(name, member) => (name, Some(&self.names[member])),
            _ => return Ok(None),
        };
        let Some(Binding::Register(register)) = self.lookup(name) else { return Ok(None) };
        let vars = self.registers.vars(register, self.e);
        let Some(member) = member else { return Ok(Some(vars)) };
        let index = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|&m| m == member);
        match index.and_then(|index| vars.get(index % 4)) {
            Some(&var) if vars.len() > 1 => Ok(Some(SmallVec::from_elem(var, 1))),
            _ => Err(invalid(format!("the register has no element .{member:.60}"))),
        }
    }

    /// The value of a register or name at its own width.
    fn read_whole(&mut self, operand: &Operand) -> Result<Val<'a>> {
        match self.register(operand)?.as_deref() {
            Some(&[var]) => return Ok(self.e.get(var)),
            Some(_) => return Err(invalid("a vector register is used as a scalar")),
            None => {}
        }
        Ok(match *operand {
            Operand::Not(name) => !self.read(&Operand::Name(name), Scalar::Pred)?,
            Operand::Member(name, member) => self.special(name, Some(&self.names[member]))?,
            Operand::Name(name) if self.lookup(name).is_none() => self.special(name, None)?,
            Operand::Name(_) | Operand::Offset(..) | Operand::Element(..) => {
                self.memory(operand, Space::Generic)?.1.resize(Type::B64)
            }
            _ => return Err(invalid("expected a register or a constant")),
        })
    }

    fn special(&mut self, name: Symbol, member: Option<&str>) -> Result<Val<'a>> {
        special::read(self, &self.names[name], member)?
            .ok_or_else(|| self.misnamed(name, "a register"))
    }

    pub fn read(&mut self, operand: &Operand, ty: Scalar) -> Result<Val<'a>> {
        let wanted = Type::holding(ty.bits());
        if let Operand::Literal(literal) = operand {
            let bits = literal.bits(ty).ok_or_else(|| invalid("the literal has the wrong type"))?;
            return Ok(self.e.int(wanted, bits));
        }
        match self.read_whole(operand)? {
            value if fits(wanted, value.ty()) => Ok(value.resize(wanted)),
            _ => Err(mismatch()),
        }
    }

    /// How many elements operand `index` has, as a list in braces or as a vector register.
    pub fn element_count(&mut self, index: usize) -> Result<usize> {
        Ok(match self.operand(index)? {
            Operand::Vector(parts) => parts.len(),
            other => self.register(other)?.map_or(1, |vars| vars.len()),
        })
    }

    /// The width of a scalar register.
    pub fn register_type(&mut self, operand: &Operand) -> Option<Type> {
        let vars = self.register(operand).ok()??;
        Some(self.e.type_of(vars[0]))
    }

    pub fn write(&mut self, operand: &Operand, value: Val<'a>, signed: bool) -> Result<()> {
        self.write_all(operand, &[value], signed)
    }

    /// The `count` elements of a list in braces or of a vector register.
    fn read_all(&mut self, operand: &Operand, ty: Scalar, count: usize) -> Result<Vec<Val<'a>>> {
        let element = Type::holding(ty.bits());
        let values = match (operand, self.register(operand)?) {
            (Operand::Vector(parts), _) => {
                parts.iter().map(|part| self.read(part, ty)).collect::<Result<_>>()?
            }
            (_, Some(vars)) if fits(element, self.e.type_of(vars[0])) => {
                vars.iter().map(|&var| self.e.get(var).resize(element)).collect()
            }
            (&Operand::Name(name), None) if count == 4 => {
                let members = ["x", "y", "z", "w"].into_iter();
                members
                    .map(|m| Ok(self.special(name, Some(m))?.resize(element)))
                    .collect::<Result<_>>()?
            }
            _ => vec![self.read(operand, ty)?],
        };
        check_count(values.len(), count).map(|()| values)
    }

    /// The counterpart of [`Context::read_all`].
    fn write_all(&mut self, operand: &Operand, values: &[Val<'a>], signed: bool) -> Result<()> {
        let name = match operand {
            Operand::Sink => return Ok(()),
            Operand::Vector(parts) => {
                check_count(parts.len(), values.len())?;
                let mut pairs = parts.iter().zip(values);
                return pairs.try_for_each(|(part, &value)| self.write(part, value, signed));
            }
            &Operand::Name(name) | &Operand::Member(name, _) => name,
            _ => return Err(invalid("the destination is not a register")),
        };
        let vars = self.register(operand)?.ok_or_else(|| self.misnamed(name, "a register"))?;
        check_count(vars.len(), values.len())?;
        let is_only_write = self.write_counts.get(&name) == Some(&1);
        for (var, value) in vars.into_iter().zip(values) {
            let ty = self.e.type_of(var);
            if !fits(value.ty(), ty) {
                return Err(mismatch());
            }
            self.writes.push((var, value.extend(ty, signed), is_only_write));
        }
        Ok(())
    }

    /// The space and address of a variable that is in memory.
    pub(super) fn place(&mut self, place: Place, variable: &Variable) -> Result<(Space, Val<'a>)> {
        let (space, op) = match (place, variable.space) {
            (Place::Words(_), _) => return Err(invalid("this parameter has no address")),
            (Place::KernelParam(offset), _) => (Space::Param, Op::Const(offset.into())),
            (Place::Local(index), _) => (Space::Local, Op::LocalAddr(index)),
            (Place::Static(site), StateSpace::Shared) => {
                (Space::Shared, Op::SharedAddr(self.reach.shared(Some(site))))
            }
            (Place::Static(site), state_space) => {
                let is_const = state_space == StateSpace::Const;
                let space = if is_const { Space::Const } else { Space::Global };
                (space, Op::GlobalAddr(self.program.var_id(site)?))
            }
        };
        Ok((space, self.e.pure(op, &[], space.address_type())))
    }

    /// What an address points to. A variable is in its own space, and anything else is in `space`.
    pub fn address(&mut self, operand: &Operand, space: Space) -> Result<Address<'a>> {
        let (name, mut offset) = match *operand {
            Operand::Name(name) => (name, 0),
            Operand::Address(Some(name), offset)
            | Operand::Offset(name, offset)
            | Operand::Element(name, offset) => (name, offset as u64),
            Operand::Address(None, address) => {
                return Ok(Address::Memory(
                    space,
                    self.e.int(space.address_type(), address as u64),
                ));
            }
            Operand::Literal(_) => {
                let address = self.read(operand, Scalar::U64)?;
                return Ok(Address::Memory(space, address.resize(space.address_type())));
            }
            _ => return Err(invalid("expected an address")),
        };
        let is_element = matches!(operand, Operand::Element(..));
        let (space, base) = match self.lookup(name) {
            Some(Binding::Variable(place, variable)) => {
                if is_element {
                    offset = offset.wrapping_mul((variable.ty.bytes() * variable.vector).into());
                }
                if let Place::Words(register) = place {
                    return Ok(Address::Words(register, offset));
                }
                self.place(place, variable)?
            }
            Some(Binding::Function(id)) => (space, self.e.int(space.address_type(), id.address())),
            Some(Binding::Register(register)) if register.words.count == 1 && !is_element => {
                let var = self.registers.slice(register, self.e)[0];
                (space, self.e.get(var).resize(space.address_type()))
            }
            _ => return Err(self.misnamed(name, "a register or a variable")),
        };
        Ok(Address::Memory(space, base + offset))
    }

    /// The space and address of the memory that operand `index` points to.
    pub fn pointer(&mut self, index: usize, space: Space) -> Result<(Space, Val<'a>)> {
        let operand = self.operand(index)?;
        self.memory(operand, space)
    }

    /// As [`Context::address`], where it must be in memory.
    fn memory(&mut self, operand: &Operand, space: Space) -> Result<(Space, Val<'a>)> {
        match self.address(operand, space)? {
            Address::Memory(space, address) => Ok((space, address)),
            Address::Words(..) => Err(invalid("this parameter has no address")),
        }
    }
}

/// Whether a register can hold a value.
fn fits(value: Type, register: Type) -> bool {
    value == register || (Type::B1 < value && value < register)
}

fn mismatch() -> crate::Error {
    invalid("an operand's register has the wrong type")
}

fn check_count(found: usize, wanted: usize) -> Result<()> {
    if found != wanted {
        return Err(invalid(format!("an operand has {found} elements where {wanted} are needed")));
    }
    Ok(())
}
