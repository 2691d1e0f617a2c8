//! Holds each system's half to the same behaviour.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, thread};

use anywarp_os::faults::{self, Fault, Room};
use anywarp_os::streams::{Listener, Socket};
use anywarp_os::{Access, Mapping, PAGE, c_library, child, files, loader, pages, process};

const UNIT: u64 = PAGE as u64;

fn folder(name: &str) -> PathBuf {
    let path = env::temp_dir().join(format!("anywarp-os-{}-{name}", std::process::id()));
    files::create_new_private_folder(&path).unwrap();
    path
}

#[test]
fn pages_keep_their_contents_until_they_are_cleared() {
    assert!(UNIT.is_multiple_of(pages::size()) && pages::physical_bytes() > 16 << 20);
    let memory = Mapping::reserve(4 * PAGE).unwrap();
    let byte = memory.open(PAGE, PAGE).unwrap();
    let range = byte as u64..byte as u64 + UNIT;
    assert!(pages::is_mapped(range.start + 1) && !pages::is_mapped(8));
    assert!(!pages::reserve_exactly(&range));
    // SAFETY: the range is this test's own, and is open whenever it is touched.
    unsafe {
        assert_eq!(byte.replace(7), 0);
        pages::protect(&range, Access::Nothing).unwrap();
        pages::protect(&range, Access::Read).unwrap();
        assert_eq!(byte.read_volatile(), 7);
        pages::clear(&range);
        pages::protect(&range, Access::Write).unwrap();
        assert_eq!(byte.read_volatile(), 0);
    }
}

#[cfg(windows)]
#[test]
fn shareable_memory_is_refused_by_name() {
    let Err(error) = pages::Shareable::new(UNIT);
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains("not supported on Windows"));
}

#[cfg(unix)]
#[test]
fn shareable_memory_shows_at_two_addresses() {
    let memory = pages::Shareable::new(UNIT).unwrap();
    let views = [(); 2].map(|()| Mapping::reserve(PAGE).unwrap());
    // SAFETY: both ranges are this test's own.
    unsafe {
        for start in views.iter().map(|view| view.start() as u64) {
            memory.map_at(&(start..start + UNIT), Access::Write).unwrap();
        }
        views[0].start().write_volatile(9);
        assert_eq!(views[1].start().read_volatile(), 9);
    }
}

#[test]
fn new_code_runs_where_old_code_was() {
    for number in 0..100 {
        let code = match env::consts::ARCH {
            // mov w0, number; ret
            "aarch64" => [0x5280_0000 | number << 5, 0xd65f_03c0].map(u32::to_le_bytes).concat(),
            // mov eax, number; ret
            _ => [&[0xb8][..], &number.to_le_bytes(), &[0xc3]].concat(),
        };
        let memory = Mapping::executable(&code).unwrap();
        // SAFETY: the code is such a function.
        let function: extern "C" fn() -> u32 = unsafe { std::mem::transmute(memory.start()) };
        assert_eq!(function(), number);
    }
}

#[test]
fn an_intercepted_fault_tells_its_address_and_goes_on() {
    static WANTED: AtomicU64 = AtomicU64::new(0);
    fn open(fault: &mut Fault) -> bool {
        let start = fault.address - fault.address % UNIT;
        // SAFETY: the address lies in the mapping below.
        fault.address == WANTED.swap(0, Ordering::SeqCst)
            && unsafe { pages::protect(&(start..start + UNIT), Access::Write) }.is_ok()
    }
    faults::intercept(open, Room::Little);
    let memory = Mapping::reserve(3 * PAGE).unwrap();
    let byte = memory.start().wrapping_add(PAGE + 5);
    WANTED.store(byte as u64, Ordering::SeqCst);
    // SAFETY: `open` makes it readable.
    assert_eq!(unsafe { byte.read_volatile() }, 0);
    assert_eq!(WANTED.load(Ordering::SeqCst), 0);
}

#[test]
fn the_loader_finds_binaries_and_functions() {
    let binary = loader::binary_holding(folder as *const () as u64).unwrap();
    assert_eq!(binary.path.file_name(), env::current_exe().unwrap().file_name());
    assert!(loader::binary_holding(8).is_none());
    assert!(loader::global_symbol(c"malloc").is_some());
    assert_eq!(loader::global_symbol(c"no_such_function"), None);
    let address = anywarp_os::support_function(c"fmaf").unwrap();
    // SAFETY: this is the type of `fmaf`.
    let fmaf: extern "C" fn(f32, f32, f32) -> f32 = unsafe { std::mem::transmute(address) };
    assert_eq!(fmaf(2.0, 3.0, 1.0), 7.0);
}

#[test]
fn a_private_folder_holds_trusted_files() {
    let root = folder("private");
    assert_eq!(
        files::create_new_private_folder(&root).unwrap_err().kind(),
        ErrorKind::AlreadyExists
    );
    let inner = root.join("a").join("b");
    (0..2).for_each(|_| files::create_private_folder(&inner).unwrap());
    assert!(files::is_trusted(&File::create(inner.join("code")).unwrap()));
    assert_eq!(files::program_at(&inner.join("code")), None);
    let this = env::current_exe().unwrap();
    assert_eq!(files::program_at(&this.with_extension("")), Some(this));
    assert!(!files::user_tag().is_empty());
    fs::remove_dir_all(root).unwrap();
}

#[test]
fn a_socket_joins_two_threads() {
    let root = folder("socket");
    let listener = Listener::bind(root.join("socket")).unwrap();
    let mut text = String::new();
    thread::scope(|scope| {
        scope.spawn(|| Socket::connect(root.join("socket")).unwrap().write_all(b"hello").unwrap());
        listener.accept().unwrap().0.read_to_string(&mut text).unwrap();
    });
    assert_eq!(text, "hello");
    drop(listener);
    fs::remove_dir_all(root).unwrap();
}

extern "C" fn say_last() {
    env::var_os(CHILD).inspect(|_| c_library::print(b"last"));
}
anywarp_os::after_destructors!(say_last);

/// Makes the test below play the child.
const CHILD: &str = "ANYWARP_OS_TEST_CHILD";

#[test]
fn exit_handlers_run_latest_first() {
    extern "C" fn plain() {
        c_library::print(b"plain ");
    }
    fn told(status: Option<i32>) {
        assert_eq!(status, cfg!(target_os = "linux").then_some(3));
        c_library::print(b"told ");
    }
    if env::var_os(CHILD).is_some() {
        process::at_exit(plain);
        process::at_exit_with_status(&told);
        // SAFETY: this thread is the only one at work.
        unsafe { libc::exit(3) };
    }
    let this = env::current_exe().unwrap().into_os_string();
    let mut words = env::var_os("ANYWARP_EMULATOR").into_iter().chain([this]);
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).arg("exit_handlers").env(CHILD, "1").output().unwrap();
    assert!(output.stdout.ends_with(b"told plain last"), "{output:?}");
    assert_eq!(child::exit_code(output.status), 3.into());
}
