//! The ranges of generic addresses in which the other spaces appear.

use std::mem::offset_of;

use anywarp_ir::Space;

use super::Emitter;
use super::address::base_of;
use super::llvm::{Ty, Val};
use super::values::Lanes;
use crate::exec::{Frame, SHARED_WINDOW};

impl Emitter<'_> {
    /// The generic address at which a space starts for `lanes`.
    pub(super) fn window(&mut self, space: Space, lanes: &Lanes) -> Val {
        let mut base = base_of(space);
        if space == Space::Local {
            let threads = self.local_numbers(lanes);
            base = self.w.offset(&base, &threads, self.plan.locals.frame.into());
        }
        let base = self.w.cast("ptrtoint", &base, Ty::I64.times(base.ty.lanes));
        self.w.splat(&base, lanes.count)
    }

    pub(super) fn is_in_space(&mut self, space: Space, address: &Val) -> Val {
        let size = match space {
            Space::Generic => return address.ty.ints(1).constant(1),
            Space::Global => {
                let others = [Space::Shared, Space::Local, Space::Const]
                    .map(|other| self.is_in_space(other, address));
                let other = others.into_iter().reduce(|a, b| self.w.binary("or", &a, &b));
                return self.w.binary_imm("xor", &other.expect("there are other spaces"), 1);
            }
            Space::Const => self.frame_field(Ty::I64, offset_of!(Frame, constant_bytes)),
            Space::Shared => Ty::I64.constant(SHARED_WINDOW as u64),
            Space::Local => Ty::I64.constant(self.plan.locals.bytes),
            Space::Param => self.frame_field(Ty::I64, offset_of!(Frame, param_bytes)),
        };
        let start = match space {
            Space::Const => self.frame_field(Ty::I64, offset_of!(Frame, constants)),
            _ => self.w.cast("ptrtoint", &base_of(space), Ty::I64),
        };
        let [start, size] = [start, size].map(|scalar| self.w.splat(&scalar, address.ty.lanes));
        let offset = self.w.binary("sub", address, &start);
        self.w.compare("icmp ult", &offset, &size)
    }
}
