//! Keeping each stage of a kernel's compilation for later launches. The numbers of block shapes and
//! of interiors are limited; past that, launches share general code.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anywarp_ir::Kernel;

use super::compile::{self, Source, on_deep_stack};
use super::steady::Steady;
use crate::Options;
use crate::exec::Program;
use crate::plan::{Assumptions, Effort, Geometry, Known, Prepared, Shaped};

const MOST_INTERIORS: usize = 4;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn add<T>(list: &mut Vec<Arc<T>>, item: T) -> Arc<T> {
    let item = Arc::new(item);
    list.push(item.clone());
    item
}

/// All that was made of one kernel.
pub struct Store {
    kernel: Arc<Kernel>,
    pub options: Options,
    forms: Mutex<Vec<Arc<Form>>>,
}

impl Store {
    pub fn new(kernel: Arc<Kernel>, options: Options) -> Self {
        Self { kernel, options, forms: Mutex::default() }
    }

    pub fn form(&self, stack_bytes: u32) -> Result<Arc<Form>, String> {
        let mut forms = lock(&self.forms);
        if let Some(form) = forms.iter().find(|form| form.stack_bytes == stack_bytes) {
            return Ok(form.clone());
        }
        let prepared = on_deep_stack(|| Prepared::new(&self.kernel, stack_bytes))?;
        Ok(add(
            &mut forms,
            Form {
                stack_bytes,
                most_shapes: self.options.most_shapes,
                prepared,
                steady: Mutex::default(),
                shapes: Mutex::default(),
            },
        ))
    }
}

/// The kernel for one size of stack.
pub struct Form {
    stack_bytes: u32,
    most_shapes: usize,
    pub prepared: Prepared,
    steady: Mutex<Steady>,
    shapes: Mutex<Vec<Arc<Shape>>>,
}

impl Form {
    /// The arguments that were the same in all launches, this one included.
    pub fn steady_arguments(&self, params: &[u8]) -> Arc<[Known]> {
        lock(&self.steady).observe(&self.prepared.arguments, params)
    }

    /// The kernel for `geometry`, or for any. Both efforts get the same.
    pub fn shape(
        &self,
        geometry: Geometry,
        known: &[Known],
        effort: Effort,
    ) -> Result<Arc<Shape>, String> {
        let mut shapes = lock(&self.shapes);
        let quick = || {
            shapes.iter().map(|shape| &shape.shaped).filter(|shaped| shaped.effort == Effort::Quick)
        };
        let has_room =
            quick().count() < self.most_shapes || quick().any(|shaped| shaped.geometry == geometry);
        let geometry = if has_room { geometry } else { Geometry::ANY };
        if let Some(shape) = shapes.iter().find(|shape| {
            (shape.shaped.geometry, shape.shaped.effort) == (geometry, effort)
                && shape.known == known
        }) {
            return Ok(shape.clone());
        }
        let shaped = on_deep_stack(|| Shaped::new(&self.prepared, geometry, known, effort))?;
        let is_final = AtomicBool::new(effort == Effort::Tuned);
        Ok(add(
            &mut shapes,
            Shape {
                shaped,
                known: known.to_vec(),
                variants: Mutex::default(),
                spent_ns: AtomicU64::new(0),
                is_final,
            },
        ))
    }
}

/// The kernel for one geometry and some known arguments, at one effort.
pub struct Shape {
    pub shaped: Shaped,
    known: Vec<Known>,
    variants: Mutex<Vec<Arc<Variant>>>,
    spent_ns: AtomicU64,
    is_final: AtomicBool,
}

impl Shape {
    /// The variant, unless it would be one interior too many.
    pub fn variant(&self, assumptions: Assumptions) -> Option<Arc<Variant>> {
        let mut variants = lock(&self.variants);
        let interiors =
            variants.iter().filter(|variant| !variant.assumptions.guards.is_empty()).count();
        variants.iter().find(|variant| variant.assumptions == assumptions).cloned().or_else(|| {
            let has_room = assumptions.guards.is_empty() || interiors < MOST_INTERIORS;
            has_room.then(|| {
                add(
                    &mut variants,
                    Variant {
                        assumptions,
                        program: OnceLock::new(),
                        is_uncached: AtomicBool::new(false),
                    },
                )
            })
        })
    }

    /// Whether better code could replace this.
    pub fn may_improve(&self) -> bool {
        !self.is_final.load(Ordering::Relaxed)
    }

    /// Notes that no better code can be had.
    pub fn give_up(&self) {
        self.is_final.store(true, Ordering::Relaxed);
    }

    /// Counts time that its code has run.
    pub fn spend(&self, time: Duration) {
        self.spent_ns.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    /// Whether it is time for better code.
    pub fn is_hot(&self, limit: Duration) -> bool {
        self.may_improve() && Duration::from_nanos(self.spent_ns.load(Ordering::Relaxed)) >= limit
    }
}

/// The kernel under some assumptions.
pub struct Variant {
    assumptions: Assumptions,
    program: OnceLock<Result<Program, String>>,
    is_uncached: AtomicBool,
}

impl Variant {
    /// Its code, if that is built.
    pub fn program(&self) -> Result<Option<&Program>, String> {
        self.program.get().map(|built| built.as_ref().map_err(String::clone)).transpose()
    }

    /// Whether it is not built yet, and trying `source` makes sense.
    pub fn may_come_from(&self, source: Source) -> bool {
        self.program.get().is_none()
            && (source == Source::Compiler || !self.is_uncached.load(Ordering::Relaxed))
    }

    pub fn build(&self, prepared: &Prepared, shaped: &Shaped, options: &Options, source: Source) {
        match compile::build(prepared, shaped, &self.assumptions, options, source) {
            Some(built) => drop(self.program.set(built)),
            None => self.is_uncached.store(true, Ordering::Relaxed),
        }
    }
}
