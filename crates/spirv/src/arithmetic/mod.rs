//! Arithmetic that gives the IR's results.
//!
//! Vulkan leaves division by zero and long shifts undefined, allows errors in division and roots,
//! lets `fma` round twice, and need not have doubles or subnormal numbers. After these passes an
//! operation stands for the device's own instruction, and is used only where that is right.

pub mod floats;
pub mod integers;
mod refine;
mod soft;
#[cfg(test)]
mod tests;

use anywarp_ir::{FuncId, Function, Op, Terminator, Type};

use crate::code::{Val, edit, rewrite};

/// Functions without effects that stand for long sequences. Calls name them by index.
#[derive(Default)]
pub struct Routines {
    pub functions: Vec<Function>,
    /// What each computes, from and to which type.
    purposes: Vec<(Op, Type, Type)>,
}

impl Routines {
    /// Calls the routine for `op`, which `body` writes if it is new.
    fn call<'c>(
        &mut self,
        op: &Op,
        args: &[Val<'c>],
        ty: Type,
        body: impl for<'r> FnOnce(&[Val<'r>]) -> Val<'r>,
    ) -> Val<'c> {
        let purpose = (op.clone(), args[0].ty(), ty);
        let index = self.purposes.iter().position(|known| *known == purpose).unwrap_or_else(|| {
            let mut func = Function::new("routine");
            func.results.push(ty);
            args.iter().for_each(|arg| _ = func.add_param(func.entry(), arg.ty()));
            edit(&mut func, |code| {
                let result = body(&code.enter(code.current()));
                code.finish(Terminator::Return(vec![result.id]));
            });
            self.functions.push(func);
            self.purposes.push(purpose);
            self.functions.len() - 1
        });
        args[0].code.value(Op::Call(FuncId::from_u32(index as u32)), args, ty)
    }
}

/// Lets `expand` replace each pure operation, given its operands and the type of its result.
fn expand_values(
    func: &mut Function,
    mut expand: impl for<'c> FnMut(&Op, &[Val<'c>], Type) -> Option<Val<'c>>,
) {
    rewrite(func, |code, inst, args| {
        let result = inst.results.first().filter(|_| inst.op.is_pure())?;
        expand(&inst.op, args, code.val(*result).ty()).map(|value| vec![value])
    });
}
