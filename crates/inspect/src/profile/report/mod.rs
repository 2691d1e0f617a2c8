//! The half of the profiler that lives in the command: one profile, in four forms.

mod advice;
mod html;
mod json;
mod terminal;
mod trace;
mod units;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::batch::{Batch, KernelId, Kind, Launches, MAX_SPANS, Span, Total, Track};
use super::counters::Counters;
use advice::Advice;
use units::{count, counted};

/// The totals besides kernels, with their titles and their keys in JSON.
const TOTALS: [(Kind, &str, &str); 5] = [
    (Kind::Copy, "Copies", "copies"),
    (Kind::Api, "API calls", "api_calls"),
    (Kind::Nvtx, "NVTX ranges", "nvtx_ranges"),
    (Kind::Compile, "Compilation", "compilation"),
    (Kind::Profiler, "The profiler's own work, left out of the times above", "overhead"),
];

/// All that was learnt about a program.
pub struct Profile {
    title: String,
    devices: BTreeSet<String>,
    /// By process, and in order of their start. Times count from the first.
    spans: BTreeMap<u32, Vec<Span>>,
    /// The slowest first, as are the kernels.
    totals: Vec<(Kind, String, Total)>,
    kernels: Vec<KernelProfile>,
    /// What the reader must know to judge the rest.
    notes: Vec<String>,
}

struct KernelProfile {
    name: String,
    symbol: String,
    launches: Launches,
    total: Counters,
    /// The most pressing first.
    advice: Vec<Advice>,
}

impl KernelProfile {
    fn new((id, launches): (KernelId, Launches)) -> Self {
        let total = launches.lines.total();
        let advice = advice::for_kernel(&launches, &total);
        Self { name: id.name(), symbol: id.symbol, launches, total, advice }
    }

    fn is_counted(&self) -> bool {
        self.launches.counted_launches > 0
    }

    fn is_sampled(&self) -> bool {
        let Launches { blocks, counted_blocks, is_cut_short, .. } = self.launches;
        self.is_counted() && (counted_blocks < blocks || is_cut_short)
    }

    /// How its counts fall short of being exact, if they do.
    fn caveat(&self) -> Option<String> {
        let launches = &self.launches;
        let sampled = self.is_sampled().then(|| {
            let blocks = counted(launches.blocks, "block", "blocks");
            let among = match launches.count {
                1 => String::new(),
                all => {
                    format!(", in {} of {} launches", count(launches.counted_launches), count(all))
                }
            };
            let counted_blocks = count(launches.counted_blocks);
            format!("sampled: counts are scaled up from {counted_blocks} of {blocks}{among}")
        });
        let cut = launches.is_cut_short.then(|| {
            "counting stopped before a block had ended, so totals are not reliable".to_owned()
        });
        let obstacle = launches.obstacle.as_ref().map(|why| match self.is_counted() {
            true => format!("a launch was not counted: {why}"),
            false => format!("not counted: {why}"),
        });
        let all: Vec<_> = [sampled, cut, obstacle].into_iter().flatten().collect();
        (!all.is_empty()).then(|| all.join("; "))
    }
}

impl Profile {
    /// Adds up the records of each process of the program called `title`.
    pub fn new(title: &str, processes: Vec<Vec<Value>>) -> Result<Self, String> {
        let (mut devices, mut spans) = (BTreeSet::new(), BTreeMap::<u32, Vec<Span>>::new());
        let mut totals = BTreeMap::<(Kind, String), Total>::new();
        let mut kernels = BTreeMap::<KernelId, Launches>::new();
        let (mut dropped_spans, mut unfinished, mut ended_abruptly) = (0, 0, false);
        for records in processes {
            let mut unfinished_at_exit = None;
            for record in records {
                let batch: Batch = serde_json::from_value(record).map_err(|error| {
                    format!("the program loaded another version of anywarp's library ({error})")
                })?;
                devices.extend(batch.devices);
                spans.entry(batch.process).or_default().extend(batch.spans);
                dropped_spans += batch.dropped_spans;
                unfinished_at_exit = batch.unfinished_at_exit;
                for (kind, name, total) in batch.totals {
                    totals.entry((kind, name)).or_default().add(total);
                }
                for (id, launches) in batch.kernels {
                    kernels.entry(id).or_default().add(launches);
                }
            }
            unfinished += unfinished_at_exit.unwrap_or(0);
            ended_abruptly |= unfinished_at_exit.is_none();
        }

        let origin = spans.values().flatten().map(|span| span.start).min().unwrap_or(0);
        for spans in spans.values_mut() {
            spans.sort_by_key(|span| (span.start, Reverse(span.end)));
            for span in spans {
                (span.start, span.end) = (span.start - origin, span.end - origin);
            }
        }
        let mut totals: Vec<_> =
            totals.into_iter().map(|((kind, name), total)| (kind, name, total)).collect();
        totals.sort_by_key(|(.., total)| Reverse(total.nanoseconds));
        let mut kernels: Vec<_> = kernels.into_iter().map(KernelProfile::new).collect();
        kernels.sort_by_key(|kernel| Reverse(kernel.launches.nanoseconds));

        let lacks_lines = |kernel: &KernelProfile| {
            kernel.is_counted() && kernel.launches.lines.files().all(|(file, _)| file.is_empty())
        };
        let notes = [
            spans.is_empty().then(|| "the program made no call to anywarp's library".to_owned()),
            ended_abruptly.then(|| {
                "the program ended abruptly, so its last moments may be missing".to_owned()
            }),
            (unfinished > 0).then(|| {
                format!(
                    "the program exited with {} unfinished and left out here; call \
                     cudaDeviceSynchronize before it ends",
                    counted(unfinished, "launch", "launches")
                )
            }),
            (dropped_spans > 0).then(|| {
                format!(
                    "the timeline ends after {} events; the totals include the other {}",
                    count(MAX_SPANS),
                    count(dropped_spans)
                )
            }),
            kernels
                .iter()
                .any(lacks_lines)
                .then(|| "some kernels have no line tables; build them with -lineinfo".to_owned()),
        ];
        let notes = notes.into_iter().flatten().collect();
        Ok(Self { title: title.to_owned(), devices, spans, totals, kernels, notes })
    }

    fn totals_of(&self, wanted: Kind) -> impl Iterator<Item = (&str, &Total)> {
        let totals = self.totals.iter().filter(move |(kind, ..)| *kind == wanted);
        totals.map(|(_, name, total)| (name.as_str(), total))
    }

    fn device_names(&self) -> String {
        self.devices.iter().map(String::as_str).collect::<Vec<_>>().join(", ")
    }

    /// Each kernel's first advice, the most pressing first.
    fn worst_lines(&self) -> Vec<(&KernelProfile, &Advice)> {
        let mut worst: Vec<_> =
            self.kernels.iter().filter_map(|it| Some((it, it.advice.first()?))).collect();
        worst.sort_by(|(a, first), (b, second)| {
            second.waste.total_cmp(&first.waste).then_with(|| a.name.cmp(&b.name))
        });
        worst
    }
}

impl Track {
    fn name(self) -> String {
        match self {
            Self::Ranges => "NVTX ranges".to_owned(),
            Self::Thread(number) => format!("thread {number}"),
            Self::Stream(device, 0) => format!("device {device}, default stream"),
            Self::Stream(device, number) => format!("device {device}, stream {number}"),
        }
    }
}
