//! Which lanes of the gang are active.
//!
//! Without mask registers, a mask is held as 32-bit lanes that are all ones or zero. It is hidden
//! from LLVM's optimiser, which would narrow it to bits and widen it again in every basic block.

use std::rc::Rc;

use anywarp_ir::Value;

use super::Emitter;
use super::llvm::{Ty, Val};

/// The active lanes.
#[derive(Clone, Debug)]
pub enum Mask {
    /// All.
    Full,
    /// Those that are set in each part's mask.
    Some {
        parts: Rc<[Val]>,
        /// Whether at least one is known to be.
        occupied: bool,
    },
}

impl Mask {
    pub fn is_full(&self) -> bool {
        matches!(self, Self::Full)
    }

    /// Whether at least one lane is known to be active.
    pub fn is_occupied(&self) -> bool {
        !matches!(self, Self::Some { occupied: false, .. })
    }

    /// The same lanes, after a test has found one.
    pub fn occupied(&self) -> Self {
        match self {
            Self::Full => Self::Full,
            Self::Some { parts, .. } => Self::Some { parts: parts.clone(), occupied: true },
        }
    }
}

impl Emitter<'_> {
    /// The type in which a part's mask, or any vector of flags, crosses basic blocks.
    pub(super) fn mask_type(&self) -> Ty {
        Ty::int(if self.target.mask_registers { 1 } else { 32 }).times(self.gang.width)
    }

    /// Makes a mask opaque.
    pub(super) fn seal(&mut self, mask: &Val) -> Val {
        if mask.ty.bits() == 1 || mask.ty.lanes < 4 {
            return mask.clone();
        }
        self.w.opaque(mask, self.target.vector_constraint)
    }

    /// From flags to the [type of masks](Emitter::mask_type).
    pub(super) fn widen(&mut self, flags: &Val) -> Val {
        self.w.cast("sext", flags, self.mask_type())
    }

    /// The inverse of [`Emitter::widen`].
    pub(super) fn narrow(&mut self, mask: &Val) -> Val {
        if mask.ty.bits() == 1 { mask.clone() } else { self.w.compare_imm("icmp slt", mask, 0) }
    }

    /// A part's mask.
    pub(super) fn mask_part(&self, mask: &Mask, part: u32) -> Val {
        match mask {
            Mask::Full => self.mask_type().constant(-1),
            Mask::Some { parts, .. } => parts[part as usize].clone(),
        }
    }

    /// A flag for each lane of a part.
    pub(super) fn flags(&mut self, mask: &Mask, part: u32) -> Val {
        match mask {
            Mask::Full => Ty::I1.times(self.gang.width).constant(1),
            Mask::Some { parts, .. } => self.narrow(&parts[part as usize]),
        }
    }

    /// The lanes that `picks` names.
    pub(super) fn constant_mask(&self, picks: impl Fn(u32) -> bool) -> Mask {
        let part = |part| {
            self.mask_type().by_lane(|lane| -i64::from(picks(part * self.gang.width + lane)))
        };
        Mask::Some { parts: (0..self.gang.parts).map(part).collect(), occupied: false }
    }

    /// The lanes of `mask` in which `condition` is `wanted`.
    pub(super) fn restrict(&mut self, mask: &Mask, condition: Value, wanted: bool) -> Mask {
        let parts = 0..self.gang.parts;
        let restrict = |part| {
            let flags = self.vector(condition, part);
            let mut kept = self.widen(&flags);
            if !wanted {
                kept = self.w.binary_imm("xor", &kept, -1);
            }
            if !mask.is_full() {
                kept = self.w.binary("and", &self.mask_part(mask, part), &kept);
            }
            self.seal(&kept)
        };
        Mask::Some { parts: parts.map(restrict).collect(), occupied: false }
    }

    /// A bit for each lane of a vector of flags.
    pub(super) fn bits_of(&mut self, flags: &Val) -> Val {
        self.w.bitcast(flags, Ty::int(flags.ty.lanes))
    }

    /// A bit for each lane of the gang, from the flags of its parts; at least 32 bits wide.
    pub(super) fn pack(&mut self, flags: &[Val]) -> Val {
        let ty = Ty::int(self.gang.lanes().max(32));
        flags.iter().zip(0..).fold(ty.zero(), |packed, (flags, part)| {
            let bits = self.bits_of(flags);
            let bits = self.w.cast("zext", &bits, ty);
            let placed = self.w.binary_imm("shl", &bits, part * self.gang.width);
            self.w.binary("or", &packed, &placed)
        })
    }

    /// A bit for each active lane.
    pub(super) fn mask_bits(&mut self, mask: &Mask) -> Val {
        let flags: Vec<_> = (0..self.gang.parts).map(|part| self.flags(mask, part)).collect();
        self.pack(&flags)
    }

    /// Folds the masks of some lanes with `op` and compares their bits with `bits`.
    fn test(
        &mut self,
        mask: &Mask,
        (first, count): (u32, u32),
        op: &str,
        compare: &str,
        bits: i32,
    ) -> Val {
        let Mask::Some { parts, .. } = mask else { return Ty::I1.constant(1) };
        let parts =
            &parts[(first / self.gang.width) as usize..][..(count / self.gang.width) as usize];
        let folded = parts[1..]
            .iter()
            .fold(parts[0].clone(), |folded, part| self.w.binary(op, &folded, part));
        let flags = self.narrow(&folded);
        let found = self.bits_of(&flags);
        self.w.compare_imm(compare, &found, bits)
    }

    /// Whether any of `count` lanes from `first`, which are whole parts, is active.
    pub(super) fn any_in(&mut self, mask: &Mask, first: u32, count: u32) -> Val {
        if count == self.gang.lanes() && mask.is_occupied() {
            return Ty::I1.constant(1);
        }
        self.test(mask, (first, count), "or", "icmp ne", 0)
    }

    pub(super) fn any(&mut self, mask: &Mask) -> Val {
        self.any_in(mask, 0, self.gang.lanes())
    }

    pub(super) fn all(&mut self, mask: &Mask) -> Val {
        self.test(mask, (0, self.gang.lanes()), "and", "icmp eq", -1)
    }

    /// The first active lane of a part, counted within it; the last lane if none is.
    pub(super) fn first_active(&mut self, mask: &Mask, part: u32) -> Val {
        let flags = self.flags(mask, part);
        let bits = self.bits_of(&flags);
        let bits = self.w.resize("zext", &bits, 32);
        let bits = self.w.binary_imm("or", &bits, 1 << (self.gang.width - 1));
        self.w.intrinsic("cttz", Ty::I32, &[&bits, &Ty::I1.constant(1)])
    }

    /// The last active lane of a part, counted within it; the first lane if none is.
    pub(super) fn last_active(&mut self, mask: &Mask, part: u32) -> Val {
        let flags = self.flags(mask, part);
        let bits = self.bits_of(&flags);
        let bits = self.w.resize("zext", &bits, 32);
        let bits = self.w.binary_imm("or", &bits, 1);
        let zeros = self.w.intrinsic("ctlz", Ty::I32, &[&bits, &Ty::I1.constant(1)]);
        self.w.binary_imm("xor", &zeros, 31)
    }

    /// Writes `body` without a mask for when all lanes turn out active, and with it for the rest.
    pub(super) fn unmasked_if_possible(
        &mut self,
        mask: &Mask,
        mut body: impl FnMut(&mut Self, &Mask) -> Vec<Val>,
    ) -> Vec<Val> {
        if mask.is_full() {
            return body(self, mask);
        }
        let all = self.all(mask);
        self.choose(&all, |this, all| {
            // What a partial mask costs at an array's edge is not worth telling.
            let notes = (!all).then(|| this.notes.clone());
            let values = body(this, if all { &Mask::Full } else { mask });
            notes.into_iter().for_each(|notes| this.notes = notes);
            values
        })
    }
}
