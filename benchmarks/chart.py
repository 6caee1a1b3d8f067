"""Draws the first table of docs/performance.md: python -m benchmarks.chart"""

from pathlib import Path

from matplotlib.figure import Figure

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def main() -> None:
    paragraphs = PAGE.read_text(encoding="utf-8").split("\n\n")
    table = next(text for text in paragraphs if text.startswith("|"))
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    names = [name.replace("`", "") for name, *_ in rows]
    labels = [ratio for *_, ratio in rows]
    ratios = [float(label.removesuffix("x").replace(",", "")) for label in labels]

    figure = Figure(figsize=(10, 7), layout="constrained")
    ax = figure.subplots()
    ax.bar_label(ax.barh(names, ratios, log=True), labels, padding=3)
    ax.set(xlim=(1, 8 * max(ratios)), xlabel="Times as fast as the peer, on one thread")
    ax.margins(y=0.01)
    ax.invert_yaxis()
    figure.savefig(PAGE.with_suffix(".png"), dpi=100)


if __name__ == "__main__":
    main()
