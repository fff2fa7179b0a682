"""How long the random tests run. `TROLLBONES_STRESS=50` plays fifty times the seeds."""

import os

FACTOR = int(os.environ.get("TROLLBONES_STRESS") or 1)


def seeds(count):
    return range(count * FACTOR)
