//! Shaders for several kinds of device, judged by `spirv-val`. The Vulkan crate's tests run them.

use std::io::Write;
use std::process::{Command, Stdio};

use anywarp_ir::MatrixOp;
use anywarp_spirv::probe::{floats as probe, matrices};
use anywarp_spirv::{Atomics, Features, Floats, Options, Shader, compile};
use anywarp_testgen::{Case, Recipe};

fn validate(shader: &Shader) -> Result<(), String> {
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", "vulkan1.2", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("`setup.sh` installs spirv-val");
    let bytes: Vec<_> = shader.words.iter().flat_map(|word| word.to_le_bytes()).collect();
    child.stdin.take().unwrap().write_all(&bytes).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then_some(()).ok_or(String::from_utf8_lossy(&output.stderr).into())
}

/// A GPU with every feature but the one that Debian's validator does not know.
fn desktop(subgroup_size: u32) -> Features {
    let everywhere = Atomics { global: true, shared: true };
    let floats = Floats { can_preserve_specials: true, fuses: true, ..Floats::default() };
    Features {
        subgroup_size: Some(subgroup_size),
        max_invocations: 1024,
        max_shared_bytes: 48 << 10,
        doubles: true,
        int64_atomics: everywhere,
        float_atomics: everywhere,
        double_atomics: everywhere,
        shared_layouts: true,
        clock: true,
        single: floats,
        double: floats,
        concurrent_subgroups: true,
        ..Features::minimal()
    }
}

fn options(case: &Case) -> Options {
    Options {
        block: case.block,
        dynamic_shared_bytes: case.dynamic_shared_bytes,
        stack_bytes: 1024,
        cooperative: case.is_cooperative,
        exact_subnormals: false,
        forbidden: None,
        null_params: 0,
    }
}

#[test]
fn generated_kernels_give_valid_modules() {
    let narrow = Features { is_lavapipe: true, address_offset: 1 << 63, ..desktop(8) };
    let devices = [desktop(32), desktop(64), narrow, Features::minimal()];
    for seed in anywarp_testgen::seeds(0..120) {
        let case = Recipe::new(seed).case();
        let options = Options {
            exact_subnormals: seed % 3 == 0,
            forbidden: (seed % 7 == 0).then_some([1 << 20, 1 << 21]),
            ..options(&case)
        };
        let shader = compile(&case.kernel, &devices[seed as usize % 4], &options).unwrap();
        validate(&shader).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}

#[test]
fn the_probe_is_valid_and_believes_only_right_answers() {
    let mut features = desktop(32);
    validate(&probe::shader(&features).unwrap()).unwrap();
    probe::conclude(&mut features, &probe::input());
    assert_eq!(features.single, Floats { can_preserve_specials: true, ..Floats::default() });
    assert!(!features.exact_halves);
}

#[test]
fn the_probe_of_matrices_is_valid_and_rejects_a_device_that_does_nothing() {
    for &op in MatrixOp::ALL {
        let shaders = [false, true].map(|matrix_quarters_by_rows| {
            let features =
                Features { matrix_ops: vec![op], matrix_quarters_by_rows, ..desktop(32) };
            matrices::shader(op, &features).unwrap()
        });
        assert_ne!(shaders[0].words, shaders[1].words);
        // Debian 12's validator is older than the extension.
        for error in shaders.iter().filter_map(|shader| validate(shader).err()) {
            assert!(error.contains("Invalid capability operand: 6022"), "{error}");
        }
        assert!(!matrices::is_right(op, &matrices::input(op)));
    }
}

#[test]
fn a_null_pointer_that_is_optional_leaves_a_loop_with_barriers_as_it_is() {
    let kernel: anywarp_ir::Kernel = r#"
        param offset 0 size 8
        param offset 8 size 8
        kernel fn0 "k" {
          data: b64 = load.param 0
          bias: b64 = load.param 8
          t = thread_id.x
          wide: b64 = zext t
          offset = mul wide, 4
          own = add data, offset
          jump again(0)
        again(i: b32):
          at = add bias, offset
          b: b32 = load.global at
          store.global own, b
          barrier.sync 0, 0
          next = add i, 1
          more = ult next, 1000
          branch more, again(next), done
        done:
          exit
        }"#
    .parse()
    .unwrap();
    let size = |null_params| {
        let plain = Options { block: [128, 1, 1], ..options(&Recipe::new(0).case()) };
        let options = Options { null_params, cooperative: false, ..plain };
        let shader = compile(&kernel, &desktop(32), &options).unwrap();
        validate(&shader).unwrap();
        assert_eq!(shader.may_fault, null_params != 0);
        shader.words.len()
    };
    let (plain, checked) = (size(0), size(Options::bit_of(8)));
    assert!(checked < 2 * plain, "{plain} words became {checked}");
}
