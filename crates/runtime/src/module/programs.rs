//! The device code that is compiled into the process.
//!
//! Objects register their images and symbols before `main`, so registering only takes notes: a
//! program's PTX is parsed when one of its symbols is first used, and no runtime need exist.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anywarp_abi::*;
use anywarp_image::{Image, Unit};
use parking_lot::{Mutex, RwLock};

use super::{Library, LoadError};
use crate::{Runtime, handles};

/// The process's registry.
pub fn programs() -> &'static Programs {
    static PROGRAMS: Programs = Programs(RwLock::new(Registry {
        images: BTreeMap::new(),
        symbols: BTreeMap::new(),
        relocatable: BTreeMap::new(),
    }));
    &PROGRAMS
}

/// See the [module](self).
pub struct Programs(RwLock<Registry>);

struct Registry {
    /// By handle.
    images: BTreeMap<u64, Registration>,
    /// By host address. Objects that share an inline function each register it.
    symbols: BTreeMap<u64, Vec<Arc<Symbol>>>,
    /// The program that relocatable images join, by the executable or library that holds them.
    relocatable: BTreeMap<u64, Arc<Program>>,
}

struct Registration {
    program: Arc<Program>,
    inputs: Range<usize>,
    addresses: Vec<u64>,
}

/// A managed variable's name, inputs and host addresses.
type Managed = (String, Range<usize>, Range<u64>);

/// Images that are linked together.
#[derive(Default)]
struct Program {
    units: Mutex<Vec<Unit<'static>>>,
    unreadable: OnceLock<LoadError>,
    managed: Mutex<Vec<Managed>>,
    library: OnceLock<Result<Arc<Library>>>,
}

impl Program {
    fn link(&self) -> std::result::Result<Library, LoadError> {
        self.unreadable.get().cloned().map_or(Ok(()), Err)?;
        let mut library = Library::link(&self.units.lock())?;
        for (name, inputs, home) in self.managed.lock().iter() {
            if let Some(index) = library.variable_index(name, inputs.clone()) {
                library.homes.insert(index, home.start);
            }
        }
        Ok(library)
    }
}

/// A kernel or variable that the host knows by an address.
pub(super) struct Symbol {
    pub name: String,
    /// The units that the registering object brought.
    pub inputs: Range<usize>,
    bytes: u64,
    image: u64,
    program: Arc<Program>,
}

impl Symbol {
    pub fn library(&self, runtime: &Runtime) -> Result<Arc<Library>> {
        let link = || self.program.link().map(|it| it.publish(runtime)).map_err(|it| it.report());
        self.program.library.get_or_init(link).clone()
    }
}

impl Programs {
    /// Notes an image that lies in the executable or library at `binary`, and gives a handle.
    pub fn add_image(
        &self,
        image: std::result::Result<Image<'static>, anywarp_image::Error>,
        binary: u64,
    ) -> u64 {
        let mut registry = self.0.write();
        let mut program = Arc::<Program>::default();
        if image.as_ref().is_ok_and(|image| image.relocatable) {
            let shared = registry.relocatable.entry(binary).or_default();
            if shared.library.get().is_some() {
                *shared = Arc::default();
            }
            program = shared.clone();
        }
        let mut units = program.units.lock();
        let first = units.len();
        match image {
            Ok(image) => units.extend(image.units),
            Err(error) => _ = program.unreadable.set(error.into()),
        }
        let inputs = first..units.len();
        drop(units);
        let handle = handles::fresh();
        registry.images.insert(handle, Registration { program, inputs, addresses: Vec::new() });
        handle
    }

    /// Notes that `address` stands for a kernel or a variable of `bytes` in an image.
    pub fn add_symbol(&self, image: u64, address: u64, name: String, bytes: u64) {
        let mut registry = self.0.write();
        if let Some(registration) = registry.images.get_mut(&image) {
            registration.addresses.push(address);
            let (inputs, program) = (registration.inputs.clone(), registration.program.clone());
            let symbol = Symbol { name, inputs, bytes, image, program };
            registry.symbols.entry(address).or_default().push(Arc::new(symbol));
        }
    }

    /// Makes the variable that was last registered with `shadow` live there.
    pub fn make_managed(&self, shadow: u64) -> Option<Range<u64>> {
        let symbol = self.0.read().symbols.get(&shadow)?.last()?.clone();
        let home = shadow..shadow + symbol.bytes;
        symbol.program.managed.lock().push((
            symbol.name.clone(),
            symbol.inputs.clone(),
            home.clone(),
        ));
        Some(home)
    }

    /// Where all managed variables live.
    pub fn managed_ranges(&self) -> Vec<Range<u64>> {
        let registry = self.0.read();
        let managed = registry.images.values().flat_map(|it| it.program.managed.lock().clone());
        managed.map(|(_, _, home)| home).collect()
    }

    /// Forgets an image whose object is being unloaded.
    pub fn remove_image(&self, image: u64, runtime: Option<&Runtime>) {
        let mut registry = self.0.write();
        let Some(Registration { program, addresses, .. }) = registry.images.remove(&image) else {
            return;
        };
        for address in addresses {
            let symbols = registry.symbols.entry(address).or_default();
            symbols.retain(|symbol| symbol.image != image);
            if symbols.is_empty() {
                registry.symbols.remove(&address);
            }
        }
        if registry.images.values().any(|other| Arc::ptr_eq(&other.program, &program)) {
            return;
        }
        registry.relocatable.retain(|_, other| !Arc::ptr_eq(other, &program));
        drop(registry);
        let mut homes: Vec<u64> = program.managed.lock().iter().map(|it| it.2.start).collect();
        // Another object may have registered the same variable.
        homes.retain(|&home| self.symbol(home).is_none());
        let Some(runtime) = runtime else { return };
        runtime.disown_managed(&homes);
        if let Some(Ok(library)) = program.library.get() {
            // It is gone already if the program unloaded it by its handle.
            let _ = runtime.unload_library(library.handle);
        }
    }

    pub(super) fn symbol(&self, address: u64) -> Option<Arc<Symbol>> {
        self.0.read().symbols.get(&address)?.first().cloned()
    }
}
