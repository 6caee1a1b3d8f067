"""Draws the first table of docs/performance.md."""

from pathlib import Path

from benchmarks.program import parser
from fasteval._bench.chart import draw_ratios

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def main() -> None:
    from matplotlib.figure import Figure  # here, so that --help is quick

    paragraphs = PAGE.read_text(encoding="utf-8").split("\n\n")
    table = next(text for text in paragraphs if text.startswith("|"))
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    names = [name.replace("`", "") for name, *_ in rows]
    ratios = [float(ratio.removesuffix("x").replace(",", "")) for *_, ratio in rows]

    figure = Figure(figsize=(10, 7), layout="constrained")
    draw_ratios(figure.subplots(), names, ratios)
    figure.savefig(PAGE.with_suffix(".png"), dpi=100)


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
