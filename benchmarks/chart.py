"""Draws the numbered jobs of the table in docs/performance.md: python -m benchmarks.chart"""

from pathlib import Path

from matplotlib.figure import Figure

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def number(cell: str) -> float:
    return float(cell.partition("x")[0].replace(",", ""))


def main() -> None:
    rows = [line.strip("| ").split(" | ") for line in PAGE.read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if len(row) == 6 and row[0].isdigit()]
    names = [f"{row[0]}. {row[1].replace('`', '')}" for row in rows]
    ratios, targets = ([number(row[column]) for row in rows] for column in (4, 5))
    colours = [
        "tab:blue" if ratio >= target else "tab:orange"
        for ratio, target in zip(ratios, targets, strict=True)
    ]

    figure = Figure(figsize=(10, 10), layout="constrained")
    ax = figure.subplots()
    ax.barh(names, ratios, color=colours, log=True)
    ax.scatter(targets, names, marker="|", s=220, color="black", label="Target (orange: missed)")
    for at, row in enumerate(rows):
        ax.text(1.25 * max(ratios[at], targets[at]), at, row[4], va="center")
    ax.set(
        xlim=(min(ratios) / 2, 8 * max(ratios)), xlabel="Times as fast as the peer, on one thread"
    )
    ax.invert_yaxis()
    ax.legend(loc="upper right")
    figure.savefig(PAGE.with_suffix(".png"), dpi=100)


if __name__ == "__main__":
    main()
