//! Choosing a device, and the NVIDIA back end on a stand-in for its driver.

use crate::project::{Project, checkout, describe};

const NAME: &str = r#"#include <cstdio>
int main() {
  cudaDeviceProp device;
  if (cudaGetDeviceProperties(&device, 0)) return 1;
  printf("%.9s %d\n", device.name, device.major);
}
"#;

/// After the script `card`, programs find our library as `libcuda.so.1`, then a copy of it, and
/// then the stand-in.
fn machine_with_card() -> Project {
    let project = Project::with(&[("driver.c", include_str!("driver.c")), ("name.cu", NAME)]);
    project.write(
        "card",
        r#"LD_LIBRARY_PATH="$PWD/ours:$PWD/driver"; export LD_LIBRARY_PATH; with_env"#,
    );
    project.output(
        r#"with_env; mkdir driver ours; cp "$CUDA_HOME/lib64/libanywarp.so" driver/libcopy.so
        ln -s ../driver/libcopy.so ours/libcuda.so.1
        cc -shared -fPIC driver.c -o driver/libcuda.so.1 -Ldriver -Wl,--no-as-needed -lcopy -ldl
        nvcc name.cu -o name"#,
    );
    project
}

/// What a script that must succeed prints, and what it says on stderr.
fn both(project: &Project, script: &str) -> (String, String) {
    let output = project.shell(script);
    assert!(output.status.success(), "{script}\n{}", describe(&output));
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).into()
}

#[test]
fn a_card_is_the_default_if_it_can_run_everything() {
    let project = machine_with_card();
    let name = |settings: &str| both(&project, &format!(". ./card; {settings} ./name"));
    assert_eq!(name(""), ("Mock card 8\n".into(), String::new()));
    assert_eq!(name("ANYWARP_DEVICE=cpu").0, "anywarp C 8\n");
    assert_eq!(name("MOCK_MAJOR=7 ANYWARP_DEVICE=nvidia").0, "Mock card 7\n");
    assert_eq!(name("anywarp profile").0, "anywarp C 8\n");
    assert_eq!(name("MOCK_STATUS=100"), ("anywarp C 8\n".into(), String::new()));
    for (settings, reason) in
        [("MOCK_MAJOR=7", "7.0 is below 8.0"), ("MOCK_STATUS=803", "driver says")]
    {
        let (printed, said) = name(settings);
        assert_eq!(printed, "anywarp C 8\n");
        assert!(said.contains("using the CPU") && said.contains(reason), "{said}");
    }
    project.refuses(". ./card; ANYWARP_DEVICE=nvidia:1 ./name", &["nvidia:1", "the last card"]);
    project
        .refuses(". ./card; MOCK_STATUS=100 ANYWARP_DEVICE=nvidia ./name", &["no NVIDIA driver"]);
    let listed = project.output(". ./card; anywarp devices");
    assert!(listed.contains("\n* 2  nvidia:0  Mock card: "), "{listed}");
    let listed = project.output(". ./card; MOCK_MAJOR=7 anywarp devices");
    assert!(
        listed.starts_with("* 0  cpu") && listed.contains("`anywarp devices use 2`"),
        "{listed}"
    );
}

#[test]
fn a_saved_device_has_passed_the_self_test_and_may_go_away() {
    let project = machine_with_card();
    let on_old_card =
        |script: &str| both(&project, &format!(". ./card; export MOCK_MAJOR=7; {script}"));
    let (printed, _) = on_old_card("anywarp devices use 2");
    assert!(printed.contains("14 of 14 checks pass on Mock card"), "{printed}");
    assert_eq!(on_old_card("./name"), ("Mock card 7\n".into(), String::new()));

    let (printed, said) = on_old_card("MOCK_STATUS=100 ./name");
    assert!(printed == "anywarp C 8\n" && said.contains("ignoring the saved device"), "{said}");
    project.refuses("anywarp devices use 99", &["no device '99'"]);
    assert_eq!(on_old_card("anywarp devices use auto >/dev/null; ./name").0, "anywarp C 8\n");
}

#[test]
fn a_device_that_fails_the_self_test_is_not_saved() {
    let project = machine_with_card();
    let script = r#". ./card
        echo 'int cuLaunchKernel() { return 0; }' >>driver.c
        cc -shared -fPIC driver.c -o driver/libcuda.so.1 -Ldriver -Wl,--no-as-needed -lcopy -ldl
        anywarp devices use nvidia >&2"#;
    project.refuses(script, &["FAILED integers: wrong answer", "the default is unchanged"]);
    assert!(!project.path("config").exists());
}

#[test]
fn the_runtime_works_through_the_driver() {
    let project = machine_with_card();
    let programs = checkout().join("tests/programs");
    for (name, flags) in [
        ("runtime/kernel_services", "-rdc=true"),
        ("dialect/variables", ""),
        ("runtime/graphs", ""),
        ("execution/counted_loops", ""),
    ] {
        let source = anywarp_toolchain::shell_quoted(programs.join(name).with_extension("cu"));
        project
            .output(&format!(". ./card; anywarp run --device nvidia {flags} {}", source.display()));
    }
}

#[test]
fn a_fault_on_a_card_names_its_kernel_and_a_reset_reaches_the_driver() {
    let project = machine_with_card();
    project.write(
        "wild.cu",
        r#"#include <cstdio>
        __global__ void store(int* to) { *to = 1; }
        int main() {
          int* memory;
          store<<<1, 1>>>(nullptr);
          printf("%d ", cudaDeviceSynchronize());
          printf("%d ", cudaMalloc(&memory, 4));
          cudaDeviceReset();
          printf("%d ", cudaMalloc(&memory, 4));
          store<<<1, 1>>>(memory);
          printf("%d", cudaDeviceSynchronize());
        }"#,
    );
    let (printed, said) = both(&project, ". ./card; anywarp run wild.cu");
    assert_eq!(printed, "700 700 0 0");
    assert!(said.contains("kernel store(int*) failed: NVIDIA's driver says"), "{said}");
}
