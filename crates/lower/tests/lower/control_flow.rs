//! Registers in SSA form, on random control flow and on very large functions.

use std::fmt::Write;

use crate::run::{lower, run};

const REGISTERS: usize = 5;
const STEPS: u64 = 40;

/// `to = from * 3 + addend`, or a copy, if the guard register is odd.
struct Assignment {
    guard: Option<usize>,
    to: usize,
    from: usize,
    addend: Option<u64>,
}

/// Assignments, then a jump to the target that a register chooses.
struct Block {
    assignments: Vec<Assignment>,
    chooser: usize,
    targets: Vec<usize>,
}

fn random_program(rng: &mut fastrand::Rng) -> Vec<Block> {
    let count = rng.usize(1..12);
    let assignment = |rng: &mut fastrand::Rng| Assignment {
        guard: (rng.u8(..4) == 0).then(|| rng.usize(..REGISTERS)),
        to: rng.usize(..REGISTERS),
        from: rng.usize(..REGISTERS),
        addend: rng.bool().then(|| rng.u64(..100)),
    };
    let block = |_| Block {
        assignments: (0..rng.usize(..3)).map(|_| assignment(rng)).collect(),
        chooser: rng.usize(..REGISTERS),
        targets: (0..rng.usize(1..4)).map(|_| rng.usize(..count)).collect(),
    };
    (0..count).map(block).collect()
}

/// Only the first two registers are given a value at the start.
fn to_ptx(program: &[Block]) -> Result<String, std::fmt::Error> {
    let mut text = format!(".reg .b64 r<{REGISTERS}>, t; .reg .b32 steps; .reg .pred p;");
    text += "mov.b64 r0, %x0; mov.b64 r1, %x1;";
    for (index, block) in program.iter().enumerate() {
        writeln!(
            text,
            "B{index}: add.u32 steps, steps, 1; setp.gt.u32 p, steps, {STEPS}; @p bra END;"
        )?;
        for Assignment { guard, to, from, addend } in &block.assignments {
            if let Some(guard) = guard {
                write!(text, "and.b64 t, r{guard}, 1; setp.eq.u64 p, t, 0; @!p ")?;
            }
            match addend {
                Some(addend) => writeln!(text, "mad.lo.u64 r{to}, r{from}, 3, {addend};")?,
                None => writeln!(text, "mov.b64 r{to}, r{from};")?,
            }
        }
        let labels: Vec<_> = block.targets.iter().map(|target| format!("B{target}")).collect();
        writeln!(text, "rem.u64 t, r{}, {};", block.chooser, labels.len())?;
        match &labels[..] {
            [first, second] => {
                writeln!(text, "setp.eq.u64 p, t, 0; @p bra {first}; bra {second};")?
            }
            _ => writeln!(
                text,
                "T{index}: .branchtargets {}; brx.idx t, T{index};",
                labels.join(",")
            )?,
        }
    }
    text += "END:";
    (0..REGISTERS).try_for_each(|i| write!(text, "mov.b64 %x{i}, r{i};"))?;
    Ok(text)
}

fn simulate(program: &[Block], mut registers: [u64; REGISTERS]) -> [u64; REGISTERS] {
    registers[2..].fill(0);
    let mut block = &program[0];
    for _ in 0..STEPS {
        for &Assignment { guard, to, from, addend } in &block.assignments {
            if guard.is_none_or(|guard| registers[guard] % 2 == 1) {
                let from = registers[from];
                registers[to] =
                    addend.map_or(from, |addend| from.wrapping_mul(3).wrapping_add(addend));
            }
        }
        let choice = registers[block.chooser] % block.targets.len() as u64;
        block = &program[block.targets[choice as usize]];
    }
    registers
}

#[test]
fn random_graphs_compute_what_a_simulation_does() {
    for seed in 0..500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let program = random_program(&mut rng);
        let rows = [(); 32].map(|()| [(); REGISTERS].map(|()| rng.u64(..)));
        let text = to_ptx(&program).unwrap();
        assert_eq!(run(&text, &rows), rows.map(|row| simulate(&program, row)), "{text}");
    }
}

#[test]
fn a_long_function_gets_only_the_parameters_it_needs() {
    const BLOCKS: usize = 30_000;
    let step = |i| {
        format!(
            "add.u32 r{i}, sum, {i}; setp.eq.u32 p, r{i}, 7; @p bra END; @p st.u32 [8], r{i}; mov.u32 sum, r{i};\n"
        )
    };
    let steps: String = (0..BLOCKS).map(step).collect();
    let kernel = lower(&format!(
        ".entry k {{ .reg .b32 r<4000000000>, sum; .reg .pred p; mov.u32 sum, %tid.x;
         {steps} END: st.u32 [16], sum; }}"
    ));
    let kernel = kernel.unwrap();
    assert!(kernel.body().blocks.len() > BLOCKS);
    assert_eq!(kernel.body().blocks.values().map(|block| block.params.len()).sum::<usize>(), 1);
}

#[test]
fn thousands_of_nested_loops_are_refused() {
    let heads: String = (0..6000).map(|i| format!("L{i}: add.u32 r, r, 1;")).collect();
    let tails: String =
        (0..6000).rev().map(|i| format!("setp.eq.u32 p, r, 9; @p bra L{i};")).collect();
    let error = lower(&format!(".entry k {{ .reg .b32 r; .reg .pred p; {heads} {tails} }}"));
    assert!(error.unwrap_err().message.contains("more than 16777216 steps"));
}
