//! Exhaustion, repetition, threads, forks, exits and signals.

use super::{ALL, both, check, sources};
use crate::project::Project;

const ON_HOST: [&str; 2] = ["cpu", "interp"];
/// Without this, what each thread has freed lately counts as used.
const EXACT_HEAP: &str = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0";

#[test]
fn running_out_of_memory_is_an_error_that_passes() {
    // Each thread takes addresses too.
    let limited = "ulimit -v 4500000; export ANYWARP_CPU_THREADS=2 LP_NUM_THREADS=2";
    check(&ALL, &format!("{limited}; ./cases out_of_memory"), "", &[]);
    check(&ALL, "./cases out_of_heap", "", &[]);
}

#[test]
fn a_stack_that_overflows_ends_the_launch() {
    check(&ALL, "./cases stack_overflow", "", &["recurse", "stack"]);
}

#[test]
fn a_kernel_cannot_submit_work_without_end() {
    check(&["cpu"], "./cases endless_submissions", "", &["PendingLaunchCount"]);
}

#[test]
fn many_launches_take_no_more_memory_than_few() {
    check(&["cpu"], "./cases launches 1000000", "", &[]);
    check(&["interp", "vulkan"], "./cases launches 50000", "", &[]);
}

#[test]
#[ignore = "is slow"]
fn a_million_launches_on_the_slow_devices() {
    check(&["interp", "vulkan"], "./cases launches 1000000", "", &[]);
}

#[test]
fn a_host_that_runs_ahead_is_held_back() {
    check(&ALL, "./cases backlogs", "", &[]);
}

#[test]
fn objects_that_are_destroyed_leave_nothing_behind() {
    // lavapipe loses some memory in each compilation, which its own cache spares it.
    let setting = format!(r#"{EXACT_HEAP} MESA_SHADER_CACHE_DIR="$PWD/mesa""#);
    check(&ALL, &format!("{setting} ./cases objects 200"), "", &[]);
}

#[test]
fn sixteen_threads_get_their_own_answers() {
    check(&ALL, "./cases sixteen_threads 60", "", &[]);
}

#[test]
fn a_forked_child_is_refused_and_its_parent_goes_on() {
    check(&ALL, "./cases fork_after_use", "", &["forked", "'spawn'"]);
    check(&ON_HOST, "./cases fork_after_nvml", "", &[]);
    check(&["cpu"], "ANYWARP_CACHE=empty ./cases fork_during_compile", "", &[]);
}

#[test]
fn a_program_that_ignores_its_children_can_compile() {
    check(&["cpu"], "ANYWARP_CACHE=empty ./cases children_ignored", "", &[]);
}

#[test]
fn an_exit_with_work_queued_gives_destructors_no_wrong_result() {
    check(&ALL, "./cases exit_while_queued", "", &[]);
}

#[test]
fn an_exit_abandons_an_endless_kernel() {
    check(&ON_HOST, "./cases exit_while_running", "", &["abandoned"]);
    check(&["vulkan"], "./cases exit_while_running", "", &[]);
}

/// lavapipe's own threads call the loader, so it cannot work while that is busy.
#[test]
fn a_library_may_launch_as_it_is_loaded_and_be_unloaded_with_work_queued() {
    let build = format!("anywarp cc -shared -Xcompiler -fPIC {}/plugin.cu -o plugin.so", sources());
    check(
        &ON_HOST,
        &format!("[ -e plugin.so ] || {build}; {EXACT_HEAP} ./cases unloading 10"),
        "",
        &[],
    );
}

#[test]
fn ctrl_c_ends_an_endless_kernel_or_reaches_the_programs_handler() {
    check(&ALL, "setsid ./cases endless || echo $?", "130\n", &[]);
    check(&["cpu"], "setsid anywarp profile ./cases endless || echo $?", "130\n", &[]);
    check(&ALL, "./cases interrupted", "", &[]);
}

#[test]
fn the_programs_handlers_keep_working_and_so_does_ours() {
    for case in ["virtual_machines 0", "virtual_machines 1", "passing_handlers", "signals_blocked"]
    {
        check(&ON_HOST, &format!("./cases {case}"), "", &["stray"]);
    }
    check(&ALL, "./cases host_crash || echo $?", "last words\n139\n", &[]);
}

#[test]
fn python_keeps_its_fault_handler_and_keyboard_interrupt() {
    let script = format!(
        r#"with_env; python3 {}/client.py "$CUDA_HOME/lib64/libcudart.so" || echo $?"#,
        sources()
    );
    check(&ON_HOST, &script, "0 0 3 0\n700 0 0\n600\n139\n", &["Fatal Python error", "string_at"]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_jvm_keeps_its_exceptions() {
    let script = format!(
        r#"anywarp cc -shared -Xcompiler -fPIC {0}/host.cu -o host.so; javac -d . {0}/Host.java
        for device in cpu interp; do ANYWARP_DEVICE=$device java -Xbatch Host "$PWD/host.so"; done"#,
        sources()
    );
    assert_eq!(both(&Project::new(), &script).0, "0 700 5\n".repeat(4));
}
