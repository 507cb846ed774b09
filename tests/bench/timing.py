import statistics
import time


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(*works, budget=0.4):
    """Takes turns, so that a busy moment on the machine slows each alike."""
    times, end = [], time.perf_counter() + budget
    while len(times) < 3 or time.perf_counter() < end:
        times.append([seconds(work) for work in works])
    return [statistics.median(column) for column in zip(*times, strict=True)]


def report(what, figure, target, met):
    print(f"{'' if met else 'MISS':4} {what:72} {figure:>30}   target {target}", flush=True)
