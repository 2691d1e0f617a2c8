"""Usage: check_speed.py ANYWARP BENCH BUILD [SIZE]

Times `anywarp check` on each workload in BENCH, and Oclgrind finding races in its OpenCL twin.
The programs time their own kernels; they are built into BUILD, unless they are there already.
"""

import statistics
import subprocess
import sys
from pathlib import Path

# Oclgrind 21.10 cannot build the first, and the second has no work to check.
LEFT_OUT = ("softmax", "launch")


def milliseconds(command: list[str]) -> float:
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    return float(run.stdout.split()[2])


def ratio(anywarp: str, workload: Path, build: Path, size: str) -> float:
    ours, theirs = build / f"{workload.name}.cuda", build / f"{workload.name}.opencl"
    flags = ["-std=c++17", "-O3", f"-I{workload.parent / 'common'}", "-o"]
    if not ours.exists():
        source = str(workload / f"{workload.name}.cu")
        compiler = [anywarp, "cc", "-lineinfo", "-g", "--keep-accesses"]
        subprocess.run([*compiler, source, *flags, str(ours)], check=True)
    if not theirs.exists():
        source = str(workload / "opencl.cpp")
        subprocess.run(["c++", source, *flags, str(theirs), "-lOpenCL"], check=True)
    commands = [[anywarp, "check", str(ours)], ["oclgrind", "--data-races", str(theirs)]]
    checked, peer = (milliseconds([*command, size, "0.02"]) for command in commands)
    print(f"{workload.name:14} {checked:9.2f} ms {peer:9.2f} ms {peer / checked:7.1f}", flush=True)
    return peer / checked


def main() -> None:
    anywarp, bench, build, size = [*sys.argv[1:], "tiny"][:4]
    Path(build).mkdir(exist_ok=True)
    twins = sorted(Path(bench).glob("*/opencl.cpp"))
    workloads = [twin.parent for twin in twins if twin.parent.name not in LEFT_OUT]
    ratios = [ratio(anywarp, workload, Path(build).resolve(), size) for workload in workloads]
    print(f"geometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


if __name__ == "__main__":
    main()
