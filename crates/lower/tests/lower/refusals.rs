//! Bad instructions fail the kernels that reach them, by name and line, and nothing panics.

use anywarp_lower::ErrorKind::{Invalid, Unsupported};
use anywarp_lower::Module;

use crate::files::FOLDER;
use crate::run::{HEADER, lower};

#[test]
fn errors_name_the_instruction_and_the_cause() {
    for (line, kind, message) in [
        ("wgmma.fence.sync.aligned;", Unsupported, "wgmma.fence.sync.aligned: not supported"),
        ("add.quick.u32 r, r, r;", Unsupported, "add.quick.u32: .quick is not supported here"),
        ("popc.f32 r, r;", Unsupported, "popc.f32: this type is not supported here"),
        ("mov.u32 r, %clusterid.x;", Unsupported, "mov.u32: %clusterid needs a GPU newer"),
        ("mvo.u32 r, 1;", Invalid, "`mvo` is not the name of any known instruction"),
        ("add.u32 r, r;", Invalid, "add.u32: too few operands"),
        ("add.u32 r, r, r, r;", Invalid, "add.u32: too many operands"),
        ("add.u32 r, r, q2;", Invalid, "add.u32: `q2` is not declared"),
        ("add.u64 r, r, r;", Invalid, "add.u64: an operand's register has the wrong type"),
        ("@r ret;", Invalid, "ret: an operand's register has the wrong type"),
        ("{ inner: } bra inner;", Invalid, "bra: `inner` is not declared"),
        ("bra r;", Invalid, "bra: `r` is not a label"),
        (".reg .b32 r;", Invalid, "`r` is declared twice"),
        ("st.param.u32 [n], r;", Invalid, "st.param.u32: constants and a kernel's parameters"),
        (".local .b8 big[1 << 30];", Invalid, "local variables take more than"),
    ] {
        let text = format!(".entry k(.param .u32 n) {{ .reg .b32 r, q<2>;\n{line} }}");
        let error = lower(&text).unwrap_err();
        assert_eq!((error.kind, error.line), (kind, 5), "{error}");
        assert!(error.message.starts_with(message), "{error}");
    }
}

#[test]
fn other_kernels_of_the_module_still_work() {
    let text = format!(
        "{HEADER} .func f {{ tex.1d.v4.f32.s32 {{a, b, c, d}}, [t, {{x}}]; }}
         .entry good {{ ret; }} .entry calls {{ call f; }} .entry misspelt {{ frobnicate; }}"
    );
    let module = Module::link(&[&text]).unwrap();
    let outcomes =
        module.kernels().iter().map(|kernel| module.lower(kernel.id).err().map(|e| e.kind));
    assert_eq!(outcomes.collect::<Vec<_>>(), [None, Some(Unsupported), Some(Invalid)]);
}

/// Swaps the words of the file tests about. Whatever still lowers must be well-formed IR.
#[test]
fn mutated_modules_are_refused_or_lower_to_valid_ir() {
    let mut paths: Vec<_> =
        std::fs::read_dir(FOLDER).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ptx"));
    paths.sort();
    let texts: Vec<_> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let is_word =
        |a: &u8, b: &u8| [a, b].iter().all(|c| c.is_ascii_alphanumeric() || b"%_".contains(c));
    let files: Vec<Vec<_>> =
        texts.iter().map(|it| it.as_bytes().chunk_by(is_word).collect()).collect();
    let all: Vec<_> = files.concat().into_iter().filter(|word| *word != b" ").collect();

    let (mut rng, mut lowered) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..20_000 {
        let mut words = files[rng.usize(..files.len())].clone();
        let at = rng.usize(..words.len());
        words[at] = all[rng.usize(..all.len())];
        words.truncate(if rng.u8(..20) == 0 { rng.usize(..words.len()) } else { usize::MAX });
        let text = String::from_utf8(words.concat()).unwrap();
        let Ok(module) = Module::link(&[&text]) else { continue };
        for kernel in module.kernels().iter().filter_map(|kernel| module.lower(kernel.id).ok()) {
            anywarp_ir::verify(&kernel).unwrap_or_else(|error| panic!("{error}\n{text}"));
            lowered += 1;
        }
    }
    assert!(lowered > 1000, "only {lowered} mutants lowered");
}
