//! The installed Open MPI, which carries messages between the processes that `mpirun` started.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use anywarp_abi::{Error, Result};
use anywarp_os::loader;
use anywarp_runtime::{report, unsupported};
use libloading::Library;
use parking_lot::Mutex;

const MAJOR_VERSION: u32 = 40;
/// The largest tag that every MPI has.
const TAG: i32 = 32767;
const ANY_SOURCE: i32 = -1;
const THREAD_MULTIPLE: i32 = 3;

/// Room for an `MPI_Status`, which begins with the source.
#[derive(Default)]
#[repr(C, align(8))]
struct Status([i32; 8]);

pub struct Mpi {
    /// Locked during each call.
    library: Mutex<Library>,
    world: usize,
    byte: usize,
    pub process: i32,
    pub processes: i32,
    /// Whether it may be called while the program's own threads call it.
    pub is_concurrent: bool,
}

/// Calls a function of MPI, whose parameters have the types of the arguments.
macro_rules! call {
    ($library:expr, $name:literal($($argument:expr => $ty:ty),*)) => {{
        let library = &$library;
        // SAFETY: each use gives the standard's parameters, with Open MPI's pointers for handles,
        // and buffers that last as long as the standard requires.
        let status = unsafe {
            let function = library.get::<unsafe extern "C" fn($($ty),*) -> i32>($name.as_bytes());
            function.map_or(-1, |function| function($($argument),*))
        };
        if status == 0 { Ok(()) } else { Err(failure(concat!($name, " has failed"))) }
    }};
}

fn failure(cause: &str) -> Error {
    report(format_args!("NCCL cannot reach other processes: {cause}"));
    Error::OperatingSystem
}

/// MPI, if this process is one of several that `mpirun` started and the program has initialised it.
pub fn get() -> Result<Option<&'static Mpi>> {
    static MPI: OnceLock<Mpi> = OnceLock::new();
    let is_alone = !std::env::var("OMPI_COMM_WORLD_SIZE").is_ok_and(|size| size != "1");
    if is_alone || MPI.get().is_some() {
        return Ok(MPI.get());
    }
    Ok(Mpi::load()?.map(|mpi| MPI.get_or_init(|| mpi)))
}

impl Mpi {
    fn load() -> Result<Option<Self>> {
        // SAFETY: it is the library that `mpirun` belongs to.
        let library = unsafe { Library::new(loader::versioned_name("mpi", MAJOR_VERSION)) }
            .map_err(|error| failure(&error.to_string()))?;
        let (mut is_ready, mut level, mut process, mut processes) = (0, 0, 0, 0);
        call!(library, "MPI_Initialized"(&mut is_ready => *mut i32))?;
        if is_ready == 0 {
            return Ok(None);
        }
        // A program that names one of these objects has the copy that counts, so it is asked first.
        let object = |name: &CStr| {
            // SAFETY: only the address is taken.
            let own = || unsafe { library.get::<*mut c_void>(name.to_bytes()) }.ok();
            loader::global_symbol(name)
                .or_else(|| Some(*own()? as usize))
                .ok_or_else(|| failure("this is not Open MPI"))
        };
        let (world, byte) = (object(c"ompi_mpi_comm_world")?, object(c"ompi_mpi_byte")?);
        call!(library, "MPI_Query_thread"(&mut level => *mut i32))?;
        call!(library, "MPI_Comm_rank"(world => usize, &mut process => *mut i32))?;
        call!(library, "MPI_Comm_size"(world => usize, &mut processes => *mut i32))?;
        let is_concurrent = level == THREAD_MULTIPLE;
        Ok(Some(Self { library: library.into(), world, byte, process, processes, is_concurrent }))
    }

    pub fn is_finalized(&self) -> bool {
        let mut flag = 0;
        call!(self.library.lock(), "MPI_Finalized"(&mut flag => *mut i32)).is_err() || flag != 0
    }

    /// Sends a message, and calls `meanwhile` until it is gone or that fails.
    pub fn send(&self, process: i32, message: Vec<u8>, meanwhile: impl Fn() -> Result) -> Result {
        let bytes =
            i32::try_from(message.len()).map_err(|_| unsupported("an NCCL message of 2 GiB"))?;
        // After a failure MPI may still read it.
        let message = std::mem::ManuallyDrop::new(message);
        let (mut request, mut is_done, mut status) = (0_usize, 0, Status::default());
        call!(self.library.lock(), "MPI_Isend"(
            message.as_ptr() => *const u8, bytes => i32, self.byte => usize, process => i32,
            TAG => i32, self.world => usize, &mut request => *mut usize
        ))?;
        loop {
            call!(self.library.lock(), "MPI_Test"(
                &mut request => *mut usize, &mut is_done => *mut i32, &mut status => *mut Status
            ))?;
            if is_done != 0 {
                drop(std::mem::ManuallyDrop::into_inner(message));
                return Ok(());
            }
            meanwhile()?;
        }
    }

    /// Gives each message that has come to `deliver`, in order.
    pub fn collect(&self, deliver: impl Fn(Vec<u8>)) -> Result {
        let library = self.library.lock();
        loop {
            let (mut has_come, mut bytes, mut status) = (0, 0, Status::default());
            call!(library, "MPI_Iprobe"(
                ANY_SOURCE => i32, TAG => i32, self.world => usize, &mut has_come => *mut i32,
                &mut status => *mut Status
            ))?;
            if has_come == 0 {
                return Ok(());
            }
            call!(library, "MPI_Get_count"(
                &status => *const Status, self.byte => usize, &mut bytes => *mut i32
            ))?;
            let (mut message, source) = (vec![0; bytes as usize], status.0[0]);
            call!(library, "MPI_Recv"(
                message.as_mut_ptr() => *mut u8, bytes => i32, self.byte => usize, source => i32,
                TAG => i32, self.world => usize, &mut status => *mut Status
            ))?;
            deliver(message);
        }
    }
}
