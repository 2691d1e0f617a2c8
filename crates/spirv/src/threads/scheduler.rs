//! Runs a block as a state machine, so that any thread can wait for any other.
//!
//! A thread that waits notes what for and where it goes on, and parks. In each round the threads
//! that may run do so until they park again; then all invocations, those of exited threads too, take
//! the same barriers and find out whose [wait](super::waits) is over.

use anywarp_ir::analysis::Cfg;
use anywarp_ir::{Function, Terminator, Type};

use super::sites::Cuts;
use super::slots::{self, Slot};
use super::suspension::Suspension;
use super::waits::{self, Waits};
use crate::code::edit;
use crate::mailbox::Failure;
use crate::memory::Layout;
use crate::services::faults;

/// Makes the last instruction of each of `cuts` a wait. With `patience`, a block suspends itself
/// after that many rounds, or when only the host can help it.
pub fn schedule(
    func: &mut Function,
    layout: &mut Layout,
    cuts: &Cuts,
    threads: u32,
    patience: Option<u32>,
) {
    let waits = Waits::new(func, layout, cuts, threads);
    let (region, round) = (Slot::new(layout), Slot::new(layout));
    let (mut regions, mut ends) = (vec![func.entry()], Vec::new());
    edit(func, |code| {
        for (&cut, number) in cuts.blocks.iter().zip(1..) {
            let inst = code.func().blocks[cut].insts.pop().expect("a cut ends in its wait");
            let end = code.func().blocks[cut].insts.len();
            let [rest, resumption, parking] = [(); 3].map(|()| code.func().split_block(cut, end));
            code.enter(parking);
            waits.begin(code, &inst, number);
            region.set(code.word(number));
            code.enter(resumption);
            code.func().blocks[rest].params = inst.results.to_vec();
            code.jump(rest, &vec![waits.result(code); inst.results.len()]);
            ends.push(parking);
            regions.push(resumption);
        }
    });
    regions[0] = slots::split_prologue(func);
    slots::demote(func, layout, &regions);
    let exits = Cfg::new(func).order().to_vec();
    let exits: Vec<_> =
        exits.into_iter().filter(|&it| func.blocks[it].term == Terminator::Exit).collect();
    let suspension = patience.map(|patience| (patience, Suspension::new(layout, threads)));

    edit(func, |code| {
        let start = || {
            waits.reset(code);
            [region, round].iter().for_each(|slot| slot.set(code.word(0)));
        };
        match &suspension {
            Some((_, suspension)) => suspension.start_or_resume(code, start, || waits.answer(code)),
            None => start(),
        }
        code.barrier();
        let (header, parked) = (code.block(&[]), code.block(&[Type::B1]));
        code.jump(header, &[]);
        code.enter(header);
        code.jump_if(!waits.may_run(code), parked, &[code.truth(false)]);
        code.switch(region.get(code), &regions);
        for &block in &exits {
            code.enter(block);
            waits.exit(code);
        }
        for &block in ends.iter().chain(&exits) {
            code.enter(block);
            code.jump(parked, &[code.truth(true)]);
        }

        let has_run = code.enter(parked)[0];
        let waits::Outcome { is_alive, has_moved, awaits_host } =
            waits.settle(has_run, round.get(code));
        let next = round.get(code) + 1;
        round.set(next);
        let suspends = match suspension {
            Some((patience, _)) => {
                is_alive & has_moved.select((next % patience).eq(0), awaits_host)
            }
            None => code.truth(false),
        };
        code.jump_if(is_alive & has_moved & !suspends, header, &[]);
        code.when(is_alive & !has_moved & !suspends, || faults::report(code, Failure::Deadlock));
        if let Some((_, suspension)) = &suspension {
            suspension.end(suspends);
        }
    });
}
