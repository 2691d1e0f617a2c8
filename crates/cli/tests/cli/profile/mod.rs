//! `anywarp profile`. Expected counts are worked out from the sources beside this file.

use serde_json::{Value, json};

use crate::project::{Project, SUM, describe};

fn read(project: &Project, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(project.path(name)).unwrap()).unwrap()
}

#[track_caller]
fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = list.as_array().unwrap().iter().find(|item| item["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list:#}"))
}

/// Checks the fields that `expected` has.
#[track_caller]
fn expect(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[key], value, "{key} in {actual:#}");
    }
}

#[test]
fn counters_and_advice_name_their_lines() {
    let project = Project::with(&[("a.cu", include_str!("patterns.cu"))]);
    let summary = project.output("anywarp profile --json a.json a.cu 2>&1");
    let report = read(&project, "a.json");
    let kernel = |name| named(&report["kernels"], name);
    expect(
        kernel("axpy"),
        json!({ "global_load_requests": 8, "global_load_sectors": 32, "global_store_sectors": 16,
            "global_load_bytes": 1024, "flops_f32": 256, "bytes": 1536, "divergent_branches": 0,
            "sampled": false, "advice": [] }),
    );
    expect(
        kernel("fields"),
        json!({ "global_load_sectors": 64, "global_load_excess_sectors": 32, "flops_f64": 128 }),
    );
    expect(
        kernel("vectors"),
        json!({ "global_load_requests": 4, "global_load_sectors": 64, "global_store_requests": 8,
            "global_store_sectors": 128, "advice": [] }),
    );
    expect(
        kernel("columns"),
        json!({ "shared_store_requests": 4, "shared_store_wavefronts": 64,
            "shared_load_conflicts": 60, "global_store_sectors": 128 }),
    );
    expect(kernel("uneven"), json!({ "divergent_branches": 4, "global_atomic_requests": 4 }));
    expect(kernel("generic"), json!({ "global_load_sectors": 4, "shared_load_wavefronts": 4 }));

    expect(&kernel("columns")["advice"][0], json!({ "kind": "uncoalesced", "line": 15 }));
    expect(&kernel("columns")["advice"][1], json!({ "kind": "bank_conflicts", "line": 13 }));
    expect(&kernel("uneven")["advice"][0], json!({ "kind": "divergence", "line": 20 }));
    for piece in ["--> a.cu:15, in columns", "15 | out[I * 100] =", "lanes are 400 bytes apart"] {
        assert!(summary.contains(piece), "{summary}");
    }
}

#[test]
fn counting_changes_nothing_and_says_when_it_samples() {
    let project = Project::with(&[("a.cu", include_str!("effects.cu"))]);
    let output = project.shell("echo 42 | anywarp profile --json a.json a.cu");
    let said = describe(&output);
    assert_eq!(output.stdout, b"device 42\n32768 8484613 16385 1\n", "{said}");
    assert_eq!(output.status.code(), Some(7), "{said}");
    assert!(said.contains("large: sampled: counts are scaled up from"), "{said}");
    assert!(said.contains("counting stopped before a block had ended"), "{said}");

    let report = read(&project, "a.json");
    let kernel = |name| named(&report["kernels"], name);
    let warps = 32768 * 8;
    expect(
        kernel("large"),
        json!({ "sampled": true, "global_store_requests": warps, "global_load_sectors": warps * 4 }),
    );
    expect(kernel("chain"), json!({ "global_store_requests": 16384 * 8 }));
    expect(
        kernel("step"),
        json!({ "sampled": true, "launches": 3000, "global_store_sectors": 3000 * 4 }),
    );
    expect(kernel("talk"), json!({ "sampled": false, "global_store_requests": 6 }));
}

#[test]
fn the_trace_has_streams_calls_and_ranges() {
    let project = Project::with(&[("a.cu", include_str!("timeline.cu"))]);
    project.output("anywarp cc a.cu -o a; anywarp profile --no-counters --trace=t --json j ./a");
    assert_eq!(project.shell("./a").status.code(), Some(3), "nothing listens to NVTX");
    let (trace, report) = (read(&project, "t"), read(&project, "j"));
    assert_eq!(report["kernels"][0].get("flops"), None);

    let events = &trace["traceEvents"];
    let row_of = |name| {
        let names_row = |it: &&Value| it["ph"] == "M" && it["tid"] == named(events, name)["tid"];
        &events.as_array().unwrap().iter().find(names_row).unwrap()["args"]["name"]
    };
    assert_eq!(row_of("twice"), "device 0, stream 1");
    assert_eq!(row_of("device to host"), "device 0, default stream");
    assert_eq!(row_of("done"), "thread 1");
    assert_eq!(named(events, "host to device")["args"]["bytes"], 256);
    assert_eq!(named(events, "twice")["args"]["block"], json!([16, 1, 1]));

    let times = |name| {
        let [start, length] = ["ts", "dur"].map(|key| named(events, name)[key].as_f64().unwrap());
        (start, start + length)
    };
    for (outer, inner) in [
        ("whole \"run\"", "cudaMalloc"),
        ("whole \"run\"", "solver: étape"),
        ("solver: étape", "twice"),
        ("cudaMemcpy", "device to host"),
    ] {
        assert!(times(outer).0 < times(inner).0 && times(inner).1 < times(outer).1, "{inner}");
    }
}

#[test]
fn copies_are_named_for_where_their_memory_lies() {
    let project = Project::with(&[("a.cu", include_str!("copies.cu"))]);
    for device in ["cpu", "vulkan"] {
        project.output(&format!("anywarp profile --device {device} --json j a.cu"));
        let copies = &read(&project, "j")["copies"];
        let names = ["host to device", "device to host", "device to device", "host to host"];
        let bytes = names.map(|name| &named(copies, name)["bytes"]);
        assert_eq!(bytes, [1 + 2 + 4 + 8, 16 + 32 + 64, 128 + 256, 512], "on {device}");
    }
}

#[test]
fn slips_lose_nothing() {
    let project = Project::with(&[("a.cu", SUM), ("old.json", "kept")]);
    project.refuses("anywarp profile", &["name a source file"]);
    project.refuses("anywarp profile --html a.cu", &["would overwrite a.cu"]);
    project.refuses("anywarp profile --json no/such.json a.cu", &["no/such.json"]);
    project.refuses("anywarp profile --json old.json absent.cu", &["absent.cu"]);
    assert_eq!(project.output("cat old.json a.cu"), format!("kept{SUM}"));
    assert!(project.output("anywarp profile true 2>&1").contains("made no call"));
}

#[test]
fn a_fault_and_a_crash_are_reported() {
    let source = "#include <cstdlib>
        __global__ void wild(int* p) { *p = 1; }
        int main() { wild<<<1, 1>>>(nullptr); _Exit(cudaDeviceSynchronize() == 700 ? 9 : 1); }";
    let project = Project::with(&[("a.cu", source)]);
    let notes = ["wild: not counted: thread (0, 0, 0)", "ended abruptly"];
    project.refuses("anywarp profile a.cu || exit $(($? == 9))", &notes);
}

#[test]
fn a_launch_from_the_device_is_counted_and_runs_once() {
    let source = r#"#include <cstdio>
        __global__ void child() { printf("child\n"); }
        __global__ void parent() { if (!malloc(1ull << 50)) child<<<1, 1>>>(); }
        int main() { parent<<<1, 2>>>(); return cudaDeviceSynchronize(); }"#;
    let project = Project::with(&[("a.cu", source)]);
    assert_eq!(project.output("anywarp profile --json j -rdc=true a.cu"), "child\nchild\n");
    let kernels = &read(&project, "j")["kernels"];
    expect(named(kernels, "parent"), json!({ "counted_launches": 1, "note": null }));
    expect(named(kernels, "child"), json!({ "launches": 2, "counted_launches": 2 }));
}

/// `script` is a fine name for a type, and so for a template's argument.
const MARKUP: &str = r#"#include <nvtx3/nvToolsExt.h>
struct script {};
template <class> __global__ void k(float* out) {
  __shared__ float s[32 * 16];
  s[threadIdx.x * 16] = out[threadIdx.x];  // </td></table><script>alert('&amp;')</script>
  __syncthreads();
  out[threadIdx.x * 8] = 2 * s[threadIdx.x];
}
int main() {
  float* out;
  cudaMalloc(&out, 1024);
  nvtxRangePushA("</title></svg><img src=x onerror=alert(1)>");
  k<script><<<4, 32>>>(out);
  cudaDeviceSynchronize();
}
"#;

const CHROMIUM: &str = "chromium --headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --user-data-dir=browser --allow-file-access-from-files $([ $(id -u) != 0 ] || echo --no-sandbox)";

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn a_browser_shows_the_page_and_markup_stays_text() {
    let files = [("<script>.cu", MARKUP), ("probe.html", include_str!("probe.html"))];
    let project = Project::with(&files);
    project.output("anywarp profile --html report.html '<script>.cu'");
    let page = project.output(&format!("{CHROMIUM} --dump-dom \"file://$PWD/probe.html\""));
    let seen = page.split_once("id=\"seen\">").and_then(|(_, rest)| rest.split_once("</pre>"));
    let seen: Value = serde_json::from_str(seen.expect(&page).0).expect(&page);
    let line = |number: usize| MARKUP.lines().nth(number - 1);
    expect(
        &seen,
        json!({ "foreign": 0, "brokenLinks": 0, "overflows": false, "title": ["<script>.cu"],
            "kernels": ["k<script>"], "flagged": [line(5), line(7)],
            "dots": 1, "sectors": 32, "words": 32, "banks": 2 }),
    );
    let range = seen["ranges"][0].as_str().unwrap();
    assert!(range.starts_with("</title></svg><img src=x onerror=alert(1)>: "), "{range}");
}
