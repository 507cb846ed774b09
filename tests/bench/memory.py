import resource
from pathlib import Path


def resident_megabytes():
    """Linux only."""
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6
