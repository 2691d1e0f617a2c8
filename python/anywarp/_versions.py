"""Says when a client is of a version that anywarp has not been tested with."""

from __future__ import annotations

import sys
from collections.abc import Sequence


def warn_if_untested(client: str, version: str, tested: Sequence[str]) -> None:
    """`tested` holds major and minor numbers. A Python warning could be made an error."""
    if ".".join(version.split(".")[:2]) not in tested:
        message = f"{client} {version} is untested, and may not work (tested: {', '.join(tested)})"
        print(f"anywarp: {message}", file=sys.stderr)
