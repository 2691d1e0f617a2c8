//! The generator's own promises, and the interpreter held to itself.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::sync::Arc;

use anywarp_device::{Device, Error, Info, Launch, LoadedKernel, Memory, Queue};
use anywarp_interp::observer::{BlockMemory, BlockObserver, Detail, LaunchObserver, Observer};
use anywarp_interp::{Interpreter, Schedule};
use anywarp_ir::{BinaryOp, CompareOp, ConvertOp, Kernel, Op, Type, UnaryOp, verify};
use anywarp_testgen::{Recipe, compare, features, seeds};

#[test]
fn kernels_verify_round_trip_and_stay_small() {
    let mut sizes = Vec::new();
    for seed in seeds(0..500) {
        let case = Recipe::new(seed).case();
        verify(&case.kernel).unwrap_or_else(|error| panic!("{case}\nseed {seed}: {error}"));
        let text = case.kernel.to_string();
        assert_eq!(text.parse::<Kernel>().unwrap().to_string(), text);
        assert_eq!(Recipe::new(seed).case().buffers, case.buffers);
        sizes.push(text.lines().count());
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] < 400, "{sizes:?}");
}

#[test]
fn no_schedule_changes_a_result() {
    let reference = Interpreter::new();
    let calls_after_a_wait = 16336;
    for seed in seeds(0..300).chain([calls_after_a_wait]) {
        let schedule = match Recipe::new(seed).case().needs_lock_step {
            true => Schedule::ShuffleWarps(seed),
            false => Schedule::ShuffleLanes(seed),
        };
        let shuffled =
            Interpreter::new().with_schedule(schedule).with_threads(NonZero::<usize>::MIN);
        compare(seed, &reference, &shuffled).unwrap();
    }
}

/// Makes the interpreter give each value a register of its own, and watches no block.
struct KeepValues;

impl Observer for KeepValues {
    fn detail(&self, _: &Kernel) -> Detail {
        Detail::Instructions
    }

    fn launch(&self, _: &Kernel, _: &Launch) -> Box<dyn LaunchObserver> {
        Box::new(Self)
    }
}

impl LaunchObserver for KeepValues {
    fn block(&self, _: [u32; 3], _: &BlockMemory) -> Option<Box<dyn BlockObserver>> {
        None
    }
}

#[test]
fn sharing_registers_changes_no_result() {
    let unshared = Interpreter::new().with_observer(Arc::new(KeepValues));
    for seed in seeds(300..500) {
        compare(seed, &unshared, &Interpreter::new()).unwrap();
    }
}

#[test]
fn a_few_hundred_seeds_have_every_feature() {
    let found: BTreeSet<_> = (0..300).flat_map(|seed| Recipe::new(seed).features()).collect();
    assert_eq!(features().filter(|name| !found.contains(name)).collect::<Vec<_>>(), [""; 0]);
    let without = |seed| Recipe::new(seed).without(&["loop"]).features();
    assert!(!(0..50).flat_map(without).any(|name| name == "loop"));
}

#[test]
fn more_seeds_have_every_operation_on_every_type() {
    let unary = UnaryOp::ALL.iter().map(|&op| Op::Unary(op));
    let binary = BinaryOp::ALL.iter().map(|&op| Op::Binary(op));
    let compare = CompareOp::ALL.iter().map(|&op| Op::Compare(op));
    let mut missing = BTreeSet::new();
    for op in unary.chain(binary).chain(compare).chain([Op::Fma]) {
        missing.extend(op.operand_types().iter().map(|&ty| (op.to_string(), ty)));
    }
    missing.extend(ConvertOp::ALL.iter().map(|op| (op.name().into(), Type::B32)));
    for seed in 0..1500 {
        for function in Recipe::new(seed).case().kernel.functions.values() {
            for inst in function.insts().filter(|inst| !inst.args.is_empty()) {
                missing.remove(&(inst.op.to_string(), function.values[inst.args[0]]));
            }
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

/// An interpreter that takes one operation for another.
struct Faulty(Interpreter, [Op; 2]);

impl Device for Faulty {
    fn info(&self) -> Info {
        self.0.info()
    }

    fn memory(&self) -> &dyn Memory {
        self.0.memory()
    }

    fn load(&self, kernel: Arc<Kernel>) -> Result<Arc<dyn LoadedKernel>, Error> {
        let mut kernel = Kernel::clone(&kernel);
        let blocks = kernel.functions.values_mut().flat_map(|it| it.blocks.values_mut());
        for inst in blocks.flat_map(|block| &mut block.insts).filter(|it| it.op == self.1[0]) {
            inst.op = self.1[1].clone();
        }
        self.0.load(Arc::new(kernel))
    }

    fn queue(&self) -> Box<dyn Queue> {
        self.0.queue()
    }
}

#[test]
fn a_wrong_operation_is_found_and_the_kernel_shrunk() {
    for ops in [
        [BinaryOp::SShr, BinaryOp::UShr].map(Op::Binary),
        [CompareOp::FLe, CompareOp::FLt].map(Op::Compare),
    ] {
        let (reference, faulty) = (Interpreter::new(), Faulty(Interpreter::new(), ops.clone()));
        let has_it = |seed: &u64| {
            let kernel = Recipe::new(*seed).case().kernel;
            kernel.functions.values().flat_map(|it| it.insts()).any(|inst| inst.op == ops[0])
        };
        let mut suspects = (0..1000).filter(has_it);
        let mismatch = suspects.find_map(|seed| compare(seed, &reference, &faulty).err()).unwrap();
        assert!(mismatch.features.len() < Recipe::new(mismatch.seed).features().len());
        assert!(mismatch.to_string().contains(&ops[0].to_string()));
    }
}
