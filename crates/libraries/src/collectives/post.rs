//! Letters between the ranks of a communicator, in this process or through MPI.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use anywarp_abi::*;
use anywarp_runtime::report;
use parking_lot::{Condvar, Mutex};

use super::mpi::{self, Mpi};
use crate::support::BAD_USE;

/// How long ranks wait for each other where all must be threads of this process.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long a thread that waits for MPI sleeps between looks.
const POLL_INTERVAL: Duration = Duration::from_micros(50);

/// The subjects of the letters with which a rank tells its process, and that it has left.
const ARRIVAL: u64 = u64::MAX;
const DEPARTURE: u64 = u64::MAX - 1;

/// The communicator, the subject, the sender and the receiver. It follows a message's contents.
type Envelope = [u64; 4];

struct Office {
    letters: BTreeMap<Envelope, VecDeque<Vec<u8>>>,
    /// By communicator and rank: its process, and whether it has left.
    members: BTreeMap<[u64; 2], (i32, bool)>,
}

static OFFICE: Mutex<Office> =
    Mutex::new(Office { letters: BTreeMap::new(), members: BTreeMap::new() });
static NEWS: Condvar = Condvar::new();

fn deliver(envelope @ [communicator, subject, from, to]: Envelope, contents: Vec<u8>) {
    let mut office = OFFICE.lock();
    match subject {
        ARRIVAL | DEPARTURE => {
            _ = office.members.insert([communicator, from], (to as i32, subject == DEPARTURE))
        }
        _ => office.letters.entry(envelope).or_default().push_back(contents),
    }
    NEWS.notify_all();
}

fn sealed(envelope: Envelope, mut contents: Vec<u8>) -> Vec<u8> {
    contents.extend(envelope.into_iter().flat_map(u64::to_le_bytes));
    contents
}

fn open(mut message: Vec<u8>) {
    let Some(length) = message.len().checked_sub(size_of::<Envelope>()) else { return };
    let words = message.split_off(length);
    deliver(std::array::from_fn(|at| u64::from_le_bytes(words.as_chunks().0[at])), message);
}

/// One rank of a communicator.
#[derive(Clone, Copy)]
pub struct Member {
    pub communicator: u64,
    pub rank: u64,
    pub ranks: u64,
    /// Absent if all ranks are in this process.
    pub mpi: Option<&'static Mpi>,
}

impl Member {
    pub fn new(communicator: u64, rank: i32, ranks: i32, may_be_spread: bool) -> Result<Self> {
        require((0..ranks).contains(&rank))?;
        let mpi = if may_be_spread && ranks > 1 { mpi::get()? } else { None };
        Ok(Self { communicator, rank: rank as u64, ranks: ranks as u64, mpi })
    }

    fn process(&self) -> i32 {
        self.mpi.map_or(0, |mpi| mpi.process)
    }

    fn announce(&self, subject: u64) -> Result {
        let envelope = [self.communicator, subject, self.rank, self.process() as u64];
        deliver(envelope, Vec::new());
        let Some(mpi) = self.mpi.filter(|mpi| !mpi.is_finalized()) else { return Ok(()) };
        let mut others = (0..mpi.processes).filter(|&process| process != mpi.process);
        others.try_for_each(|process| {
            mpi.send(process, sealed(envelope, Vec::new()), || mpi.collect(open))
        })
    }

    pub fn arrive(&self) -> Result {
        let is_new = !OFFICE.lock().members.contains_key(&[self.communicator, self.rank]);
        require(is_new).or(Err(BAD_USE))?;
        self.announce(ARRIVAL)
    }

    /// Whoever still waits for this rank then fails.
    pub fn depart(&self) -> Result {
        self.announce(DEPARTURE)
    }

    fn wait<T>(&self, mut look: impl FnMut(&mut Office) -> Option<Result<T>>) -> Result<T> {
        loop {
            self.mpi.map_or(Ok(()), |mpi| mpi.collect(open))?;
            let mut office = OFFICE.lock();
            if let Some(found) = look(&mut office) {
                return found;
            }
            NEWS.wait_for(
                &mut office,
                if self.mpi.is_some() { POLL_INTERVAL } else { PATIENCE / 60 },
            );
        }
    }

    /// Waits until all ranks have arrived.
    pub fn meet(&self) -> Result {
        let start = Instant::now();
        self.wait(|office| {
            if (0..self.ranks).all(|rank| office.members.contains_key(&[self.communicator, rank])) {
                return Some(Ok(()));
            }
            (self.mpi.is_none() && start.elapsed() > PATIENCE).then(|| Err(without_mpi()))
        })
    }

    /// The process of a rank, unless it or this one has left.
    fn locate(&self, office: &Office, rank: u64) -> Result<i32> {
        let present = |rank| office.members.get(&[self.communicator, rank]).filter(|it| !it.1);
        present(self.rank).and(present(rank)).map(|it| it.0).ok_or_else(|| {
            report(format_args!(
                "NCCL's rank {} cannot reach rank {rank}: one has left",
                self.rank
            ));
            Error::OperatingSystem
        })
    }

    pub fn send(&self, subject: u64, to: u64, contents: Vec<u8>) -> Result {
        let envelope = [self.communicator, subject, self.rank, to];
        let process = self.locate(&OFFICE.lock(), to)?;
        let Some(mpi) = self.mpi.filter(|mpi| mpi.process != process) else {
            deliver(envelope, contents);
            return Ok(());
        };
        // A receiver may leave as soon as it has the letter, before MPI says that it is gone.
        let departed = std::cell::Cell::new(None::<Instant>);
        mpi.send(process, sealed(envelope, contents), || {
            std::thread::yield_now();
            mpi.collect(open)?;
            let office = OFFICE.lock();
            let has_left =
                |rank| office.members.get(&[self.communicator, rank]).is_some_and(|it| it.1);
            match departed.get() {
                None => departed.set((has_left(to) || has_left(self.rank)).then(Instant::now)),
                Some(since) if since.elapsed() > PATIENCE / 60 => _ = self.locate(&office, to)?,
                Some(_) => {}
            }
            Ok(())
        })
    }

    pub fn receive(&self, subject: u64, from: u64, bytes: usize) -> Result<Vec<u8>> {
        let envelope = [self.communicator, subject, from, self.rank];
        let letter = self.wait(|office| {
            let Some(mut letters) = office.letters.remove(&envelope) else {
                return self.locate(office, from).err().map(Err);
            };
            let first = letters.pop_front();
            office.letters.extend((!letters.is_empty()).then_some((envelope, letters)));
            first.map(Ok)
        })?;
        if letter.len() != bytes {
            report(format_args!(
                "NCCL's rank {} expected {bytes} bytes from rank {from}, which sent {}",
                self.rank,
                letter.len()
            ));
            return Err(BAD_USE);
        }
        Ok(letter)
    }
}

/// Explains ranks that are in another process, which cannot be reached.
pub fn without_mpi() -> Error {
    report(
        "NCCL's other ranks are not in this process; start all with Open MPI's mpirun, and call MPI_Init first",
    );
    Error::OperatingSystem
}
