//! cuRAND's host API, on the device API in `curand_kernel.h`.
#![allow(missing_docs)]

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_device::MemoryKind;
use anywarp_runtime::memory::Buffer;
use anywarp_runtime::stream::Stream;
use anywarp_runtime::unsupported;

use crate::support::{
    BAD_SIZE, BAD_TYPE, Call, Handles, Job, Scalar, Session, Source, Type, property, volume,
};

static KERNELS: Source = Source { name: "generate.cu", texts: &[include_str!("generate.cu")] };
static GENERATORS: Handles<Generator> = Handles::new(*b"rg");

/// XORWOW's subsequences, as in the kernels.
const LANES: i64 = 4096;
/// The size of the kernels' `Generator`.
const STATE_BYTES: u64 = 8 + 48 * LANES as u64;

#[derive(Clone)]
struct Generator {
    session: Session,
    is_philox: bool,
    is_for_host: bool,
    seed: u64,
    offset: u64,
    /// Made when it is first needed after the seed or the offset has changed.
    state: Option<Arc<Buffer>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bits,
    Uniform,
    Normal,
    LogNormal,
    Poisson,
}

fn create(call: Call, out: Ptr<u64>, kind: u32, is_for_host: bool) -> Result {
    let is_philox = match kind {
        CURAND_RNG_PSEUDO_DEFAULT | CURAND_RNG_PSEUDO_XORWOW => false,
        CURAND_RNG_PSEUDO_PHILOX4_32_10 => true,
        _ => return Err(unsupported(format_args!("the generator with curandRngType {kind}"))),
    };
    let session = Session::new(call)?;
    GENERATORS
        .create(out, Generator { session, is_philox, is_for_host, seed: 0, offset: 0, state: None })
}

pub fn curandCreateGenerator(call: Call, out: Ptr<u64>, kind: u32) -> Result {
    create(call, out, kind, false)
}

pub fn curandCreateGeneratorHost(call: Call, out: Ptr<u64>, kind: u32) -> Result {
    create(call, out, kind, true)
}

pub fn curandDestroyGenerator(_: Call, generator: u64) -> Result {
    GENERATORS.destroy(generator)
}

pub fn curandGetVersion(_: Call, out: Ptr<i32>) -> Result {
    out.write(10400)
}

pub fn curandGetProperty(_: Call, part: u32, out: Ptr<i32>) -> Result {
    property([10, 4, 0], part, out)
}

pub fn curandSetStream(_: Call, generator: u64, stream: u64) -> Result {
    GENERATORS.set(generator, |it| it.session.stream = stream)
}

pub fn curandSetPseudoRandomGeneratorSeed(_: Call, generator: u64, seed: u64) -> Result {
    GENERATORS.set(generator, |it| (it.seed, it.state) = (seed, None))
}

pub fn curandSetGeneratorOffset(_: Call, generator: u64, offset: u64) -> Result {
    GENERATORS.set(generator, |it| (it.offset, it.state) = (offset, None))
}

pub fn curandSetGeneratorOrdering(_: Call, generator: u64, order: u32) -> Result {
    require((CURAND_ORDERING_PSEUDO_BEST..=CURAND_ORDERING_PSEUDO_DYNAMIC).contains(&order))?;
    if order == CURAND_ORDERING_PSEUDO_SEEDED {
        return Err(unsupported("CURAND_ORDERING_PSEUDO_SEEDED"));
    }
    GENERATORS.set(generator, |it| it.state = None)
}

pub fn curandGenerateSeeds(call: Call, generator: u64) -> Result {
    generate(call, generator, Kind::Bits, Type::I32, 0, 0, [0.0; 2])
}

fn generate(
    call: Call,
    handle: u64,
    kind: Kind,
    ty: Type,
    out: u64,
    count: u64,
    parameters: [f64; 2],
) -> Result {
    let Generator { session, is_philox, is_for_host, seed, offset, state } =
        GENERATORS.get(handle)?;
    let each = if matches!(kind, Kind::Normal | Kind::LogNormal) { 2 } else { 1 };
    require(count.is_multiple_of(each)).or(Err(BAD_SIZE))?;
    require(out != 0 || count == 0)?;
    let items = volume(&[(count / each) as i64])?;
    let (job, unit) = (session.job(call)?, KERNELS.computing(ty).with("KIND", kind as u32));
    let is_fresh = state.is_none();
    let make = || Buffer::new(session.context, MemoryKind::Device, STATE_BYTES).map(Arc::new);
    let state = state.map_or_else(make, Ok)?;
    let address = job.keep(&state);
    if is_fresh {
        let start =
            |job: &Job| job.each(&unit, "start", LANES, &[&address, &seed, &offset, &is_philox]);
        if job.stream.capture_info()?.is_some() {
            // In a graph, it would start again with every launch.
            let aside = Stream::create(session.context, cudaStreamNonBlocking, 0)?;
            let started = start(&Job::new(call, aside.clone(), false)).and(aside.synchronize());
            started.and(aside.destroy())?;
        } else {
            start(&job)?;
        }
        GENERATORS.set(handle, |it| it.state = Some(state))?;
    }
    let scalars = parameters.map(|it| Scalar::real(it).words(ty));
    let fill = |out: &[u64]| {
        let (head, lambda) = ([address, out[0], items as u64], parameters[0].to_bits());
        let words = (count * ty.bytes() / 4) as i64 * if kind == Kind::Poisson { 2 } else { 1 };
        match is_philox {
            true => job.each(&unit, "philox", words / 4 + 2, &[&head, &scalars, &lambda, &seed]),
            false => job.each(&unit, "xorwow", LANES, &[&head, &scalars, &lambda]),
        }?;
        job.launch(&unit, "advance", 1, 1, &[&head, &scalars, &lambda, &is_philox])
    };
    match count {
        0 => Ok(()),
        _ if is_for_host => job.through_host(&[(out, count * ty.bytes())], fill),
        _ => fill(&[out]),
    }
}

pub fn curandGenerate(call: Call, generator: u64, out: u64, count: u64) -> Result {
    generate(call, generator, Kind::Bits, Type::I32, out, count, [0.0; 2])
}

/// Only quasirandom generators have 64 bits.
pub fn curandGenerateLongLong(_: Call, generator: u64, _out: u64, _count: u64) -> Result {
    GENERATORS.get(generator).and(Err(BAD_TYPE))
}

pub fn curandGenerateUniform(call: Call, generator: u64, out: u64, count: u64) -> Result {
    generate(call, generator, Kind::Uniform, Type::F32, out, count, [0.0; 2])
}

pub fn curandGenerateUniformDouble(call: Call, generator: u64, out: u64, count: u64) -> Result {
    generate(call, generator, Kind::Uniform, Type::F64, out, count, [0.0; 2])
}

pub fn curandGenerateNormal(
    call: Call,
    generator: u64,
    out: u64,
    count: u64,
    mean: f64,
    deviation: f64,
) -> Result {
    generate(call, generator, Kind::Normal, Type::F32, out, count, [mean, deviation])
}

pub fn curandGenerateNormalDouble(
    call: Call,
    generator: u64,
    out: u64,
    count: u64,
    mean: f64,
    deviation: f64,
) -> Result {
    generate(call, generator, Kind::Normal, Type::F64, out, count, [mean, deviation])
}

pub fn curandGenerateLogNormal(
    call: Call,
    generator: u64,
    out: u64,
    count: u64,
    mean: f64,
    deviation: f64,
) -> Result {
    generate(call, generator, Kind::LogNormal, Type::F32, out, count, [mean, deviation])
}

pub fn curandGenerateLogNormalDouble(
    call: Call,
    generator: u64,
    out: u64,
    count: u64,
    mean: f64,
    deviation: f64,
) -> Result {
    generate(call, generator, Kind::LogNormal, Type::F64, out, count, [mean, deviation])
}

pub fn curandGeneratePoisson(
    call: Call,
    generator: u64,
    out: u64,
    count: u64,
    lambda: f64,
) -> Result {
    require(lambda > 0.0 && lambda <= 400_000.0)?;
    generate(call, generator, Kind::Poisson, Type::I32, out, count, [lambda, 0.0])
}
