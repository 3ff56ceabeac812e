"""Results as Markdown tables."""

from dataclasses import dataclass

from benchmarks.measure import Measurement

NAMES = {"nextbuy": "nextbuy", "pandas": "pandas", "polars": "Polars"}
PEERS = ["pandas", "polars"]


@dataclass(frozen=True)
class Result:
    run: Measurement
    score: float | None


def markdown(results: dict[str, Result]) -> str:
    """A row per contender. A speed is the peer's time divided by the row's, so above 1 is faster than the peer."""
    peers = [peer for peer in PEERS if peer in results and not results[peer].run.failure]
    header = ["contender", "time", "peak memory", "score (simulated data)", *(f"speed vs {NAMES[p]}" for p in peers)]
    rows = []
    for contender, result in results.items():
        run = result.run
        if run.failure:
            cells = [f"{run.failure} after {run.time}", run.memory, "-", *("-" for _ in peers)]
        else:
            speeds = (f"{results[peer].run.seconds / run.seconds:.2f}x" for peer in peers)
            cells = [run.time, run.memory, f"{result.score:.4f}", *speeds]
        rows.append([NAMES[contender], *cells])
    return table(header, rows)


def table(header: list[str], rows: list[list[str]]) -> str:
    alignment = ["---"] + ["---:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, alignment, *rows])
