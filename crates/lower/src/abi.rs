//! How parameters are passed.
//!
//! A kernel's parameters are bytes in the parameter space. A function's are SSA values: each is cut
//! into equal words, chosen from its declaration alone so that callers and callees agree.

use anywarp_ir::{Param, Type};
use anywarp_ptx::{Scalar, Signature, Variable};

use crate::error::{Result, invalid, unsupported};

/// CUDA's limit on the parameters of a kernel, which we hold each function parameter to as well.
const MAX_PARAM_BYTES: u64 = 32764;

/// The values that a register or a function's parameter is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Words {
    pub ty: Type,
    pub count: u32,
}

impl Words {
    pub fn of(variable: &Variable) -> Result<Self> {
        let size = param_size(variable)?;
        let element = Type::holding(variable.ty.bits());
        let is_scalar = size == element.bytes();
        let ty = if is_scalar || variable.ty != Scalar::B8 || variable.vector > 1 {
            element
        } else if variable.align >= 8 && size.is_multiple_of(8) {
            Type::B64
        } else {
            Type::B32
        };
        Ok(Self { ty, count: size.div_ceil(ty.bytes()) })
    }

    pub fn types(self) -> impl Iterator<Item = Type> {
        (0..self.count).map(move |_| self.ty)
    }
}

fn param_size(variable: &Variable) -> Result<u32> {
    match variable.size {
        Some(size) if size <= MAX_PARAM_BYTES => Ok(size as u32),
        Some(_) => Err(too_large()),
        None => Err(unsupported("parameters of open length are not supported")),
    }
}

fn too_large() -> crate::Error {
    invalid(format!("parameters take more than {MAX_PARAM_BYTES} bytes"))
}

/// The words of each parameter in a list.
pub(crate) fn words(variables: &[Variable]) -> Result<Vec<Words>> {
    variables.iter().map(Words::of).collect()
}

/// A function's type in the IR: its results, then its parameters, as the longest runs of one type.
pub(crate) type FunctionType = [Vec<Words>; 2];

pub(crate) fn function_type(signature: &Signature) -> Result<FunctionType> {
    let runs = |variables: &[Variable]| -> Result<Vec<Words>> {
        // An empty parameter counts too, which bounds their number.
        let sizes = variables.iter().map(|variable| variable.size.unwrap_or(0).max(1));
        if sizes.fold(0, u64::saturating_add) > MAX_PARAM_BYTES {
            return Err(too_large());
        }
        let mut runs = words(variables)?;
        runs.retain(|run| run.count != 0);
        let join =
            |same: &[Words]| Words { count: same.iter().map(|it| it.count).sum(), ..same[0] };
        Ok(runs.chunk_by(|a, b| a.ty == b.ty).map(join).collect())
    };
    Ok([runs(&signature.results)?, runs(&signature.params)?])
}

pub(crate) fn result_types(signature: &Signature) -> Result<Vec<Type>> {
    let [results, _] = function_type(signature)?;
    Ok(results.into_iter().flat_map(Words::types).collect())
}

/// Where each parameter of a kernel lies.
pub(crate) fn kernel_params(variables: &[Variable]) -> Result<Vec<Param>> {
    let mut end = 0u64;
    let place = |variable: &Variable| {
        let (offset, size) = (end.next_multiple_of(variable.align.into()), param_size(variable)?);
        end = offset + u64::from(size);
        if end > MAX_PARAM_BYTES {
            return Err(too_large());
        }
        Ok(Param { offset: offset as u32, size })
    };
    variables.iter().map(place).collect()
}
