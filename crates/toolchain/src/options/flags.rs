//! The one table of nvcc's and hipcc's flags. Parsing and `--help` both read it.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::PathBuf;

use Action::{Any, Checked, Ignored, IgnoredValue, Level, OptionsFile, Switch, Unsupported};

use super::{Goal, Input, Language, Math, Options, Query, words};
use crate::os;
use crate::process::joined;

/// What a flag does. A refused value gives a description of the values that are taken.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Switch(fn(&mut Options)),
    Any(fn(&mut Options, &OsStr)),
    Checked(fn(&mut Options, &str) -> Result<(), String>),
    /// Takes a number that may be left out.
    Level(fn(&mut Options, &str) -> Result<(), String>),
    OptionsFile,
    /// Steers a part of NVIDIA's tools that has no counterpart and no effect on results.
    Ignored,
    IgnoredValue,
    Unsupported(&'static str),
}

pub(super) struct Flag {
    /// Its spellings, without dashes and separated by spaces.
    names: &'static str,
    help: &'static str,
    pub action: Action,
}

const fn flag(names: &'static str, help: &'static str, action: Action) -> Flag {
    Flag { names, help, action }
}

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    // What to make.
    flag("o output-file", "name the output", Any(|o, v| o.output = Some(v.into()))),
    flag("odir output-directory", "put outputs that have no name here", Any(|o, v| o.output_folder = Some(v.into()))),
    flag("link", "make an executable (the default)", Switch(|o| o.goal = Goal::Link)),
    flag("shared", "make a shared library", Switch(|o| o.shared = true)),
    flag("lib", "make a static library", Switch(|o| o.goal = Goal::Archive)),
    flag("c compile", "make objects", Switch(|o| compile(o, o.relocatable))),
    flag("dc device-c", "make objects with relocatable device code", Switch(|o| compile(o, true))),
    flag("dw device-w", "make objects with self-contained device code", Switch(|o| compile(o, false))),
    flag("dlink device-link", "link device code", Switch(device_link)),
    flag("cuda", "make C++ that any host compiler turns into the object", Switch(|o| o.goal = Goal::HostSource)),
    flag("ptx", "make PTX", Switch(|o| o.goal = Goal::Ptx)),
    flag("cubin", "make a device image", Switch(|o| o.goal = Goal::Image("cubin"))),
    flag("fatbin", "make a device image", Switch(|o| o.goal = Goal::Image("fatbin"))),
    flag("ltoir", "make a device image", Switch(|o| o.goal = Goal::Image("ltoir"))),
    flag("genco", "make a device image (hipcc)", Switch(|o| o.goal = Goal::Image("co"))),
    flag("E preprocess", "preprocess, as for the device", Switch(|o| o.goal = Goal::Preprocess)),
    flag("fsyntax-only fdevice-syntax-only", "only check the sources", Switch(|o| o.goal = Goal::Check)),
    flag("run", "run the executable", Switch(|o| o.run = true)),
    flag("run-args", "its arguments", Any(|o, v| o.run_arguments.extend(words::of_list(v)))),
    flag("x", "read sources as cu, hip, c++ or c", Checked(language)),
    // Make rules.
    flag("M generate-dependencies", "write Make rules", Switch(|o| o.goal = Goal::Dependencies)),
    flag("MM generate-nonsystem-dependencies", "the same, without system headers", Switch(|o| (o.goal, o.rules.skip_system_headers) = (Goal::Dependencies, true))),
    flag("MD generate-dependencies-with-compile", "write Make rules while compiling", Switch(|o| o.rules.while_compiling = true)),
    flag("MMD generate-nonsystem-dependencies-with-compile", "the same, without system headers", Switch(|o| (o.rules.while_compiling, o.rules.skip_system_headers) = (true, true))),
    flag("MF dependency-output", "name the file of rules", Any(|o, v| o.rules.file = Some(v.into()))),
    flag("MT MQ dependency-target-name", "name the rule's target", Any(|o, v| o.rules.target = Some(v.into()))),
    flag("MP generate-dependency-targets", "add an empty rule for each header", Switch(|o| o.rules.phony_headers = true)),
    // The preprocessor and the language.
    flag("D define-macro", "define macros", Any(|o, v| o.macros.extend(words::of_macros(v).iter().map(|m| joined("-D", m))))),
    flag("U undefine-macro", "undefine macros", Any(|o, v| o.macros.extend(words::of_macros(v).iter().map(|m| joined("-U", m))))),
    flag("I include-path", "search folders for headers", Any(|o, v| o.include_folders.extend(paths(v)))),
    flag("isystem system-include", "search folders for system headers", Any(|o, v| o.system_include_folders.extend(paths(v)))),
    flag("include pre-include", "include headers first", Any(|o, v| o.forced_includes.extend(paths(v)))),
    flag("std", "choose the C++ standard", Checked(standard)),
    flag("extended-lambda expt-extended-lambda", "define __CUDACC_EXTENDED_LAMBDA__; such lambdas always work", Switch(|o| o.extended_lambda = true)),
    flag("expt-relaxed-constexpr", "define __CUDACC_RELAXED_CONSTEXPR__; such calls always work", Switch(|o| o.relaxed_constexpr = true)),
    flag("default-stream", "legacy, null or per-thread", Checked(default_stream)),
    flag("default-device device-as-default-execution-space", "take unmarked functions for device code (NVRTC)", Switch(|o| o.device_by_default = true)),
    flag("w disable-warnings", "show no warnings", Switch(|o| o.no_warnings = true)),
    // Device code.
    flag("arch gpu-architecture", "any sm_NN or compute_NN, native or all", Checked(Options::add_architecture)),
    flag("gencode generate-code", "arch=compute_NN,code=...", Checked(Options::add_generated_code)),
    flag("rdc relocatable-device-code", "let device code call other files: true or false", Checked(|o, v| set(&mut o.relocatable, v, true))),
    flag("fgpu-rdc", "the same as -rdc=true (hipcc)", Switch(|o| o.relocatable = true)),
    flag("G device-debug", "do not optimise device code; keep its lines and variables", Switch(|o| o.device_debug = true)),
    flag("dopt", "optimise device code in spite of -G", Any(|o, _| o.optimise_debug = true)),
    flag("lineinfo generate-line-info", "keep the source lines of device code", Switch(|o| o.line_info = true)),
    flag("keep-accesses", "optimise device code lightly, so that accesses stay as written", Switch(|o| o.keep_accesses = true)),
    flag("use_fast_math use-fast-math", "trade accuracy for speed", Switch(fast_math)),
    flag("ftz", "flush denormal floats to zero: true or false", Checked(|o, v| set(&mut o.math.flush_denormals, v, true))),
    flag("prec-div", "round float division correctly: true or false", Checked(|o, v| set(&mut o.math.approximate_division, v, false))),
    flag("prec-sqrt", "round float square roots correctly: true or false", Checked(|o, v| set(&mut o.math.approximate_root, v, false))),
    flag("fmad", "fuse multiplies and adds: true or false", Checked(|o, v| set(&mut o.math.no_fusing, v, false))),
    flag("Xptxas ptxas-options", "accepted; there is no machine code to tune or report on", Any(ptxas_options)),
    flag("res-usage resource-usage", "accepted likewise", Switch(|o| o.remarks.push(NO_RESOURCE_REPORT))),
    // Host code and linking.
    flag("O optimize", "optimise host code at this level", Level(optimise)),
    flag("g debug", "add debug information to host code", Switch(|o| o.host_flags.push("-g".into()))),
    flag("pg profile", "instrument host code for gprof", Switch(|o| o.host_flags.push("-pg".into()))),
    flag("pthread", "compile and link for threads", Switch(|o| o.host_flags.push("-pthread".into()))),
    flag("noeh no-exceptions", "turn exceptions off", Switch(|o| o.host_flags.push("-fno-exceptions".into()))),
    flag("ftemplate-depth", "limit the depth of templates", Any(|o, v| o.host_flags.push(joined("-ftemplate-depth=", v)))),
    flag("m machine", "64", Checked(|_, v| if v == "64" { Ok(()) } else { Err("only 64".to_owned()) })),
    flag("ccbin compiler-bindir", "the compiler for .c and .cpp files and for linking", Any(|o, v| o.host_compiler = Some(v.into()))),
    flag("Xcompiler compiler-options", "flags for host code", Any(|o, v| o.host_flags.extend(words::of_host_flags(v)))),
    flag("forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts", "take unknown flags as such", Switch(|o| o.forward_unknown = true)),
    flag("Xlinker linker-options", "flags for the linker", Any(|o, v| o.inputs.extend(words::of_list(v).into_iter().map(Input::LinkerFlag)))),
    flag("l library", "link libraries", Any(|o, v| o.inputs.extend(words::of_list(v).into_iter().map(Input::Library)))),
    flag("L library-path", "search folders for libraries", Any(|o, v| o.library_folders.extend(paths(v)))),
    flag("cudart", "none, or shared or static, which are the same", Checked(runtime)),
    // The driver itself.
    flag("optf options-file", "read flags from files", OptionsFile),
    flag("v verbose", "show the commands", Switch(|o| o.verbose = true)),
    flag("dryrun dry-run", "show the commands and run none", Switch(|o| (o.verbose, o.dry_run) = (true, true))),
    flag("keep save-temps", "keep each source's PTX", Switch(|o| o.keep = true)),
    flag("keep-dir", "in this folder", Any(|o, v| o.keep_folder = Some(v.into()))),
    flag("V version", "show the version", Switch(|o| o.query = Some(Query::Version))),
    flag("h help", "show this list", Switch(|o| o.query = Some(Query::Help))),
    flag("code-ls list-gpu-code", "list values for -arch", Switch(|o| o.query = Some(Query::Architectures("sm")))),
    flag("arch-ls list-gpu-arch", "list values for -arch", Switch(|o| o.query = Some(Query::Architectures("compute")))),
    flag("optix-ir", "", Unsupported("anywarp has no OptiX")),
    flag("allow-unsupported-compiler Wno-deprecated-gpu-targets Wno-deprecated-declarations Wreorder \
          Wdefault-stream-launch Wmissing-launch-bounds Wext-lambda-captures-this src-in-ptx source-in-ptx \
          restrict dlto lto gen-opt-lto nodlink no-device-link extra-device-vectorization ewp \
          extensible-whole-program no-compress err-no display-error-number no-err-no no-display-error-number \
          keep-device-functions nohdinitlist no-host-device-initializer-list nohdmoveforward \
          no-host-device-move-forward objtemp objdir-as-tempdir noprof dont-use-profile use-local-env \
          no-align-double astoolspatch compile-as-tools-patch \
          augment-host-linker-script aug-hls hip-link cuda-host-only fno-gpu-rdc munsafe-fp-atomics mno-unsafe-fp-atomics \
          mwavefrontsize64 mno-wavefrontsize64 mcumode offload-compress minimal device-int128 \
          device-float128 no-source-include pch dlink-time-opt no-cache",
         "accepted, with no effect", Ignored),
    flag("code gpu-code t threads maxrregcount Werror Xcudafe Xnvlink nvlink-options Xfatbin \
          fatbin-options Xcicc Xarchive archive-options arbin archiver-binary cudadevrt diag-suppress \
          diag-warn diag-error opt-info optimization-info split-compile split-compile-extended \
          compress-mode ftemplate-backtrace-limit ldir libdevice-directory target-dir target-directory \
          e entries ddp dependency-drive-prefix idp input-drive-prefix dp drive-prefix time brief-diag \
          brief-diagnostics static-global-template-stub device-entity-has-hidden-visibility jtd \
          jump-table-density Ofc Ofast-compile frandom-seed device-stack-protector offload-arch \
          amdgpu-target rtlib unwindlib cuda-gpu-arch rocm-path hip-path gpu-max-threads-per-block builtin-move-forward \
          builtin-initializer-list pch-dir version-ident",
         "accepted with a value, with no effect", IgnoredValue),
];

const NO_RESOURCE_REPORT: &str =
    "registers are not reported: kernels are compiled when they are launched";

/// Finds the flag that an argument spells, and the value attached to it.
pub(super) fn find(argument: &OsStr) -> Option<(&'static Flag, Option<OsString>)> {
    let bytes = argument.as_encoded_bytes();
    let bare = bytes.strip_prefix(b"--").or(bytes.strip_prefix(b"-"))?;
    let named = |name: &[u8]| {
        FLAGS.iter().find(|flag| flag.names.split(' ').any(|known| known.as_bytes() == name))
    };
    let mut halves = bare.splitn(2, |&byte| byte == b'=');
    let (name, value) = (halves.next()?, halves.next());
    if let Some(flag) = named(name) {
        return match flag.action {
            Switch(_) | Ignored if value.is_some() => None,
            _ => Some((flag, value.map(os::text))),
        };
    }
    // A single letter may have its value right after it.
    let (letter, value) = bytes[1..].split_at_checked(1)?;
    let is_attached = match letter {
        b"I" | b"L" | b"D" | b"U" | b"l" | b"O" | b"o" | b"x" => true,
        b"m" | b"t" => value.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    match bytes.strip_prefix(b"-isystem") {
        Some(folder) => Some((named(b"isystem")?, Some(os::text(folder)))),
        None => is_attached.then_some((named(letter)?, Some(os::text(value)))),
    }
}

/// The list of flags, for `--help`.
pub fn help() -> String {
    let mut text = "Usage: nvcc [flags] files    (also: anywarp cc, hipcc)\n".to_owned();
    for flag in FLAGS.iter().filter(|flag| !flag.help.is_empty()) {
        let takes_value = !matches!(flag.action, Switch(_) | Ignored);
        let spell = |(index, name)| format!("{}{name}", if index == 0 { "-" } else { "--" });
        let names: Vec<_> = flag.names.split(' ').enumerate().map(spell).collect();
        let lines: Vec<_> = names.chunks(3).map(|names| names.join(", ")).collect();
        let value = if takes_value { " VALUE" } else { "" };
        let _ = write!(text, "\n  {}{value}\n      {}", lines.join(",\n  "), flag.help);
    }
    text
}

fn paths(value: &OsStr) -> impl Iterator<Item = PathBuf> {
    words::of_paths(value).into_iter().map(PathBuf::from)
}

/// Sets `field` to `when_true` if the value is true, and to the opposite if it is false.
fn set(field: &mut bool, value: &str, when_true: bool) -> Result<(), String> {
    *field = match value {
        "true" | "1" => when_true,
        "false" | "0" => !when_true,
        _ => return Err("true or false".to_owned()),
    };
    Ok(())
}

fn language(options: &mut Options, value: &str) -> Result<(), String> {
    options.language = match value {
        "cu" | "cuda" => Some(Language::Cuda),
        "hip" => Some(Language::Hip),
        "c++" => Some(Language::Cxx),
        "c" => Some(Language::C),
        "none" => options.language,
        _ => return Err("cu, hip, c++ or c".to_owned()),
    };
    Ok(())
}

fn standard(options: &mut Options, value: &str) -> Result<(), String> {
    let year = match value.strip_prefix("c++").or(value.strip_prefix("gnu++")) {
        Some("98" | "03" | "0x" | "11") => "11",
        Some("1y" | "14") => "14",
        Some("1z" | "17") => "17",
        Some("2a" | "20") => "20",
        Some("2b" | "23") => "23",
        _ => return Err("c++03, c++11, c++14, c++17, c++20 or c++23".to_owned()),
    };
    options.standard = Some(year.to_owned());
    Ok(())
}

fn default_stream(options: &mut Options, value: &str) -> Result<(), String> {
    options.per_thread_stream = match value {
        "per-thread" => true,
        "legacy" | "null" => false,
        _ => return Err("legacy, null or per-thread".to_owned()),
    };
    Ok(())
}

fn runtime(options: &mut Options, value: &str) -> Result<(), String> {
    options.no_runtime = match value {
        "none" => true,
        "shared" | "static" | "hybrid" => false,
        _ => return Err("none, shared or static".to_owned()),
    };
    Ok(())
}

fn optimise(options: &mut Options, level: &str) -> Result<(), String> {
    if !["", "s", "z", "g", "fast"].contains(&level) && level.parse::<u8>().is_err() {
        return Err("a level from 0 to 3".to_owned());
    }
    let is_past_highest = level.parse::<u8>().is_ok_and(|level| level > 3);
    options.host_flags.push(joined("-O", if is_past_highest { "3" } else { level }));
    Ok(())
}

/// An earlier stage that is asked for too, such as `-ptx`, stays the goal.
fn compile(options: &mut Options, relocatable: bool) {
    options.relocatable = relocatable;
    if options.goal == Goal::Link {
        options.goal = Goal::Object;
    }
}

fn device_link(options: &mut Options) {
    options.links_device_code = true;
    if options.goal == Goal::Link {
        options.goal = Goal::DeviceLink;
    }
}

fn fast_math(options: &mut Options) {
    // Flushing denormals would cost a CPU time, so it is done only when `-ftz=true` asks for it.
    options.math = Math {
        fast_functions: true,
        approximate_division: true,
        approximate_root: true,
        ..options.math
    };
}

fn ptxas_options(options: &mut Options, value: &OsStr) {
    if words::of_list(value).iter().any(|flag| flag == "-v" || flag == "--verbose") {
        options.remarks.push(NO_RESOURCE_REPORT);
    }
}
