"""What some clients need besides the environment variables, done when they are imported."""

from __future__ import annotations

import sys

from anywarp._imports import Watcher

# After each of these modules has run, it is given to a function of one of ours.
_ACTIONS = {
    "cuda.pathfinder": "_libraries.load",
    "cuda.bindings.cyruntime": "_capsules.redirect",
    "numba.cuda.dispatcher": "_numba.adjust",
    "torch.version": "torch._startup.load_slot",
    "torch._C": "torch._startup.bind",
    "torch": "torch._startup.finish",
    "torch.utils.cpp_extension": "torch._startup.prepare_extensions",
    "triton": "_triton.choose_tools",
    "cupy": "_cupy.adjust_memory",
    "cupy._environment": "_cupy.set_defaults",
    "cupy_backends.cuda.api.runtime": "_cupy.check_runtime",
    "cupy_backends.cuda.libs.cusolver": "_cupy.refuse_solver",
    "cupy.cuda": "_cupy.allow_cooperative_grids",
    "cupy.cuda.compiler": "_cupy.adjust_compiler",
    "cupy.cuda.cub": "_cupy.replace_cub",
    "cupy.cuda.thrust": "_cupy.replace_thrust",
    "cupy.random._generator_api": "_cupy.replace_generators",
}

# The toolkit folder, once clients are watched.
toolkit = ""


def watch(folder: str) -> None:
    global toolkit
    if not toolkit:
        toolkit = folder
        sys.meta_path.insert(0, Watcher(_ACTIONS))
