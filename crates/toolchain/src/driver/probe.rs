//! What build systems ask the compiler about itself. They parse these texts, so the forms are fixed.

use crate::invocation::host_compiler;
use crate::options::{self, KNOWN_ARCHITECTURES, Personality, Query};
use crate::process::{shell_quoted, show_step};
use crate::{CUDA_VERSION, HIP_VERSION, Options, Result, Toolkit};

/// The line in which a CUDA tool gives its release.
pub fn version_line() -> String {
    let [major, minor, build] = CUDA_VERSION;
    format!("Cuda compilation tools, release {major}.{minor}, V{major}.{minor}.{build}")
}

/// The answer to `--version`, `--help` or a request for the architectures.
pub fn answer(query: Query, personality: Personality) -> String {
    match query {
        Query::Help => options::help(),
        Query::Architectures(prefix) => {
            KNOWN_ARCHITECTURES.map(|number| format!("{prefix}_{number}")).join("\n")
        }
        // CMake knows nvcc by the second line, and some clients read the release from the fourth.
        Query::Version => format!(
            "anywarp {}, an independent stand-in for\n{}\nLicence: {}\n{}\nBuild anywarp",
            env!("CARGO_PKG_VERSION"),
            match personality {
                Personality::Hipcc => format!("HIP version: {HIP_VERSION}"),
                _ => "nvcc: NVIDIA (R) Cuda compiler driver".to_owned(),
            },
            env!("CARGO_PKG_LICENSE"),
            version_line(),
        ),
    }
}

/// Prints the settings that open the output of `nvcc -v`. CMake takes the toolkit's folders and the
/// default architecture from them, and links with the command on the last line.
pub(super) fn describe_toolkit(options: &Options, toolkit: &Toolkit) -> Result<()> {
    toolkit.complete()?;
    let root = toolkit.root().display();
    let libraries = format!("\"-L{}\"", toolkit.linker_folder().display());
    let linker = shell_quoted(host_compiler(options)?.get_program());
    let lines = [
        format!("_HERE_={root}/bin"),
        format!("TOP={root}"),
        format!("NVVMIR_LIBRARY_DIR={root}/nvvm/libdevice"),
        format!("PATH={root}/bin:{}", std::env::var_os("PATH").unwrap_or_default().display()),
        format!("INCLUDES=\"-I{root}/include\""),
        format!("SYSTEM_INCLUDES=\"-isystem\" \"{root}/include/cccl\""),
        format!("LIBRARIES={libraries}"),
        // CMake misreads a link line that comes straight after a setting.
        format!("device code: -target-cpu sm{0} -arch compute_{0}", options.architecture()),
        format!(
            "{} OBJECTS {libraries} -lcudadevrt -lcudart_static -lrt -lpthread -ldl",
            linker.display()
        ),
    ];
    lines.iter().for_each(show_step);
    Ok(())
}
