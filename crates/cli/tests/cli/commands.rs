//! `anywarp`'s own subcommands, and `nvidia-smi`.

use crate::project::{Project, SUM};

const GREETER: &str = r#"#include <cstdio>
#include "word.h"
int main(int count, char** arguments) {
  printf("%s", WORD);
  for (int i = 1; i < count; i++) printf(" [%s]", arguments[i]);
  return count - 1;
}
"#;

#[test]
fn run_passes_arguments_output_and_status_through() {
    let project = Project::with(&[("a.cu", GREETER), ("word.h", "")]);
    let ran = project.shell(r#"anywarp run -DWORD='"hi"' --device interp a.cu -- -n 'b c'"#);
    assert_eq!(
        (ran.status.code(), &ran.stdout[..], &ran.stderr[..]),
        (Some(2), &b"hi [-n] [b c]"[..], &b""[..])
    );
    assert_eq!(project.shell(r#"anywarp run -DWORD='"hi"' a.cu 5 -x"#).stdout, b"hi [5] [-x]");
    assert_eq!(
        project.output("anywarp run --device=interp sh -c 'echo $ANYWARP_DEVICE'"),
        "interp\n"
    );
}

#[test]
fn run_rebuilds_when_and_only_when_something_has_changed() {
    let project = Project::with(&[("a.cu", GREETER), ("late/word.h", "#define WORD \"one\"")]);
    // The output, and whether clang was run.
    let run = || {
        let ran = project.shell("ANYWARP_CACHE=cache anywarp run -v -Iearly -Ilate a.cu");
        (String::from_utf8(ran.stdout).unwrap(), !ran.stderr.is_empty())
    };
    assert_eq!(run(), ("one".to_owned(), true));
    assert_eq!(run(), ("one".to_owned(), false));
    project.write("late/word.h", "#define WORD \"two\"");
    assert_eq!(run(), ("two".to_owned(), true));
    project.write("early/word.h", "#define WORD \"new\"");
    assert_eq!(run(), ("new".to_owned(), true));
    project.output("for file in cache/*/*-*; do echo damaged > $file; done");
    assert_eq!(run(), ("new".to_owned(), true));

    project.write("cache/programs/mine.txt", "");
    project.output("ANYWARP_CACHE=cache anywarp cache clear");
    assert_eq!(project.output("find cache -type f"), "cache/programs/mine.txt\n");
}

#[test]
fn run_works_with_no_usable_cache() {
    let project = Project::with(&[("a.cu", SUM)]);
    assert_eq!(project.output("ANYWARP_CACHE=a.cu/cache anywarp run a.cu"), "sum 28\n");
}

#[test]
fn mistakes_are_named() {
    let project = Project::with(&[("a.cu", SUM), ("notes.txt", "")]);
    project.refuses("anywarp frobnicate", &["'frobnicate'", "--help"]);
    project.refuses("anywarp a.cu", &["anywarp run a.cu"]);
    project.refuses("anywarp run", &["source file"]);
    project.refuses("anywarp run absent.cu", &["absent.cu", "No such file"]);
    project.refuses("anywarp run notes.txt", &["notes.txt", "-x cu"]);
    project.refuses("anywarp run --frobnicate a.cu", &["--frobnicate"]);
    project.refuses("anywarp run --device gpu9 a.cu", &["gpu9", "cpu"]);
    project.refuses(
        "ANYWARP_CLANG=/absent anywarp run a.cu",
        &["/absent", "apt-get install clang-22"],
    );
}

#[test]
fn doctor_tells_a_working_set_up_from_a_broken_one() {
    let project = Project::new();
    let report = project.output("anywarp doctor --self-test --device interp");
    assert!(report.contains("gave the right answer"), "{report}");
    assert_eq!(report.matches("14 of 14 checks pass").count(), 1, "{report}");
    let broken = project.shell("ANYWARP_CLANG=/absent anywarp doctor");
    assert!(!broken.status.success());
    assert!(String::from_utf8_lossy(&broken.stdout).contains("apt-get install clang-22"));
}

#[test]
fn clang_is_installed_whole_or_not_at_all() {
    let client = r#"#!/bin/sh
        while [ "$1" != --prefix ]; do shift; done
        mkdir -p "$2/bin" && echo 'echo 22.1.0' >"$2/bin/$3" && sed -i '1i#!/bin/sh' "$2/bin/$3"
        chmod +x "$2/bin/$3" && test -e online"#;
    let project = Project::with(&[("bin/micromamba", client)]);
    let install = r#"chmod +x bin/*; PATH="$PWD/bin:$PATH" XDG_DATA_HOME="$PWD/data" \
        ANYWARP_CLANG=/absent anywarp doctor --install-clang"#;
    project.refuses(install, &["micromamba failed", "nothing has changed"]);
    assert_eq!(project.output("ls data/anywarp"), "");
    project.write("online", "");
    project.refuses(install, &["installed", "data/anywarp/clang/bin/clang-22"]);
    assert_eq!(project.output("ls data/anywarp"), "clang\n");
}

#[test]
fn a_clang_that_is_too_old_is_refused() {
    let project = Project::with(&[("a.cu", SUM), ("cc", "#!/bin/sh\necho 14.0.6")]);
    let script = "chmod +x cc; ANYWARP_CLANG=./cc anywarp run a.cu";
    project.refuses(script, &["./cc", "or newer", "anywarp doctor --install-clang"]);
}

#[test]
fn devices_are_listed() {
    let project = Project::new();
    assert_eq!(
        project.output("anywarp devices --device interp | head -n 2 | cut -c 1-11"),
        "  0  cpu   \n* 1  interp\n"
    );
    let query = "with_env; ANYWARP_DEVICE=cpu,cpu nvidia-smi --query-gpu=index,compute_cap";
    assert_eq!(
        project.output(&format!("{query} --format=csv")),
        "index, compute_cap\n0, 8.0\n1, 8.0\n"
    );
    assert_eq!(project.output(&format!("{query} --format=csv,noheader -i 1")), "1, 8.0\n");
    project.refuses(&format!("{query},colour --format=csv"), &["'colour'"]);
}

#[test]
fn env_can_be_applied_twice() {
    let script = r#"with_env; once=$PATH; with_env; test "$once" = "$PATH"
        test -x "$CUDA_HOME/bin/nvcc"; test -f "$CUDA_HOME/lib64/libcuda.so.1"
        nvcc --version | sed -n 4p"#;
    assert_eq!(Project::new().output(script), "Cuda compilation tools, release 13.0, V13.0.0\n");
}
