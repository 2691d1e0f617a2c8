//! The data-parallel example on several processes, which Open MPI starts and joins.

use crate::project::{Project, checkout, describe};

/// Everything goes through the loopback interface.
const MPIRUN: &str = "timeout 100 mpirun --allow-run-as-root --oversubscribe --bind-to none \
    --mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo";

/// The example, in which the second rank does what `FATE` says in place of its fifth reduction.
const MORTAL: &str = r#"#include <nccl.h>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <unistd.h>
ncclResult_t meet_fate(ncclComm_t everyone) {
  static int calls, rank;
  const char* fate = getenv("FATE");
  ncclCommUserRank(everyone, &rank);
  if (!fate || rank != 1 || ++calls < 5) return ncclSuccess;
  if (!strcmp(fate, "killed")) raise(SIGKILL);
  if (!strcmp(fate, "exits")) exit(0);
  ncclCommAbort(everyone);
  for (;;) pause();
}
#define ncclAllReduce(from, to, count, type, how, everyone, stream) \
  (meet_fate(everyone), ncclAllReduce(from, to, count, type, how, everyone, stream))
#include "data_parallel.cu"
"#;

fn built(source: &str) -> Project {
    let project = Project::with(&[("mortal.cu", MORTAL)]);
    let example = std::fs::read(checkout().join("examples/data_parallel.cu")).unwrap();
    project.write("data_parallel.cu", example);
    project.output(&format!(
        "anywarp cc {source} -o train $(mpicxx --showme:compile) -lmpi -DOMPI_SKIP_MPICXX"
    ));
    project
}

#[test]
#[ignore = "needs Open MPI"]
fn two_ranks_train_as_one_does() {
    let project = built("data_parallel.cu");
    let [one, two] = [1, 2].map(|ranks| project.output(&format!("{MPIRUN} -n {ranks} ./train")));
    assert_eq!(one, two);
    let weights = one.split_whitespace().filter_map(|word| word.parse::<f32>().ok());
    assert_eq!(Vec::from_iter(weights.map(f32::round)), [1.0, 2.0, 3.0, 4.0], "{one}");
}

#[test]
#[ignore = "needs Open MPI"]
fn the_loss_of_a_rank_ends_the_job_with_an_error() {
    const TIMED_OUT: i32 = 124;
    let project = built("mortal.cu");
    for (fate, sign) in [("killed", "signal 9"), ("exits", "rank 1"), ("leaves", "one has left")] {
        let output = project.shell(&format!("FATE={fate} {MPIRUN} -n 2 ./train"));
        let said = describe(&output);
        assert!(![Some(0), Some(TIMED_OUT)].contains(&output.status.code()), "{fate}: {said}");
        assert!(said.contains(sign) && !said.contains("weights "), "{fate}: {said}");
    }
}
