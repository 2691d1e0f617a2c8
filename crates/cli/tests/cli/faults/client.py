"""Python's own handlers, and multiprocessing, around the library named on the command line."""

import ctypes
import faulthandler
import multiprocessing
import os
import signal
import sys
import time

cuda = ctypes.CDLL(sys.argv[1])
PTX = b""".version 7.0
.target sm_80
.address_size 64
.entry nothing() { ret; }
.entry stray() { st.global.u32 [16], 1; }
.entry endless() { .reg .u64 now; again: mov.u64 now, %clock64; bra again; }
"""


def launch(name: bytes) -> int:
    module, function = ctypes.c_void_p(), ctypes.c_void_p()
    return int(
        cuda.cudaFree(None)
        or cuda.cuModuleLoadData(ctypes.byref(module), PTX)
        or cuda.cuModuleGetFunction(ctypes.byref(function), module, name)
        or cuda.cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, None, None, None)
    )


def run(name: bytes) -> int:
    return launch(name) or int(cuda.cudaDeviceSynchronize())


def run_in_child(method: str) -> int:
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply(run, [b"nothing"])


if __name__ == "__main__":
    print(run_in_child("fork"), run(b"nothing"), run_in_child("fork"), run_in_child("spawn"))
    faulthandler.enable()
    time.sleep(0.02)
    print(run(b"stray"), cuda.cudaDeviceReset(), launch(b"endless"))
    try:
        time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(60)
    except KeyboardInterrupt:
        print(cuda.cudaStreamQuery(None), flush=True)
    ctypes.string_at(8)
