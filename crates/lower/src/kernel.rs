//! Lowers the functions that a kernel reaches, and numbers the shared variables and source files
//! that they name.

use std::collections::BTreeMap;

use anywarp_ir::{FuncId, Kernel, MatrixOp, SharedVar};
use anywarp_ptx::Linkage;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, invalid};
use crate::link::{Program, Site};
use crate::{abi, function};

/// Far above any device's shared memory, and low enough that no address wraps.
const MAX_SHARED_BYTES: u64 = 1 << 24;
/// Programs cast dynamic shared memory to vector types whatever its declared type.
const DYNAMIC_ALIGN: u32 = 16;

/// What the functions lowered so far have named.
#[derive(Default)]
pub(crate) struct Reach {
    /// The sum of their [sizes](crate::emit::Emitter::size).
    pub size: usize,
    /// What their local variables take, at most.
    pub local_bytes: u64,
    functions: FxHashSet<FuncId>,
    to_lower: Vec<FuncId>,
    /// `None` stands for the start of dynamic shared memory.
    shared: Vec<Option<Site>>,
    shared_numbers: FxHashMap<Option<Site>, u32>,
    files: Vec<String>,
    file_numbers: FxHashMap<(usize, u32), u32>,
}

impl Reach {
    pub fn function(&mut self, id: FuncId) {
        if self.functions.insert(id) {
            self.to_lower.push(id);
        }
    }

    /// The index in [`Kernel::shared`] of a variable, or of dynamic shared memory.
    pub fn shared(&mut self, site: Option<Site>) -> u32 {
        *self.shared_numbers.entry(site).or_insert_with(|| {
            self.shared.push(site);
            self.shared.len() as u32 - 1
        })
    }

    /// The index in [`Kernel::files`] of a `.file`, if it is declared.
    pub fn file(&mut self, program: &Program, input: usize, number: u32) -> Option<u32> {
        let path = program.files.get(&(input, number))?;
        Some(*self.file_numbers.entry((input, number)).or_insert_with(|| {
            self.files.push(path.clone());
            self.files.len() as u32 - 1
        }))
    }
}

pub(crate) fn lower(program: &Program, entry: FuncId, matrix_ops: &[MatrixOp]) -> Result<Kernel> {
    let source = program.functions.is_valid(entry).then(|| program.function(entry));
    let Some(source) = source.filter(|source| source.is_kernel && source.body.is_some()) else {
        return Err(invalid(format!("{entry} is not a kernel of this module")));
    };
    let (mut reach, mut functions) = (Reach::default(), BTreeMap::new());
    reach.function(entry);
    while let Some(id) = reach.to_lower.pop() {
        functions.insert(id, function::lower(program, id, matrix_ops, &mut reach)?);
    }
    let (shared, shared_bytes) = lay_out_shared(program, &reach.shared)
        .map_err(|error| error.at(program.functions[entry].input, source.line))?;
    let params = abi::kernel_params(&source.signature.params)?;
    Ok(Kernel { entry, functions, params, shared, shared_bytes, files: reach.files })
}

/// Places the static variables in the order of their declarations, and the dynamic ones after them.
fn lay_out_shared(program: &Program, sites: &[Option<Site>]) -> Result<(Vec<SharedVar>, u32)> {
    let mut order: Vec<_> = sites.iter().copied().zip(0..).collect();
    order.sort_unstable();
    let mut shared = vec![SharedVar { name: "dynamic".into(), offset: 0, size: None }; sites.len()];
    let (mut end, mut dynamic_align) = (0u64, 1);
    for (site, index) in order {
        let Some(site) = site else { continue };
        let variable = program.variable(site);
        shared[index].name = program.variable_name(site).into();
        let Some(size) = variable.size.filter(|_| variable.linkage != Linkage::Extern) else {
            dynamic_align = dynamic_align.max(variable.align).max(DYNAMIC_ALIGN);
            continue;
        };
        let offset = end.next_multiple_of(variable.align.into());
        (shared[index].offset, shared[index].size) = (offset as u32, Some(size as u32));
        end = within_limit(offset + size)?.into();
    }
    let end = within_limit(end.next_multiple_of(dynamic_align.into()))?;
    for variable in shared.iter_mut().filter(|variable| variable.size.is_none()) {
        variable.offset = end;
    }
    Ok((shared, end))
}

fn within_limit(bytes: u64) -> Result<u32> {
    if bytes > MAX_SHARED_BYTES {
        return Err(invalid(format!("shared variables take more than {MAX_SHARED_BYTES} bytes")));
    }
    Ok(bytes as u32)
}
