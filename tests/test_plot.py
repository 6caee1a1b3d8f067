import sys

import pytest

import fasteval as fe
from fasteval import plot


@pytest.fixture
def ax():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


def labels(ax):
    return [text.get_text() for text in ax.texts]


def test_grid(ax):
    assert plot.grid("AA,AKo:0.5", ax=ax) is ax
    assert [labels(ax)[at] for at in (0, 1, 13)] == ["AA\n100", "AKs", "AKo\n50"]
    assert "AA\n82" in labels(plot.grid(fe.combo_equity("AA", "KK"), ax=ax))


def test_the_area_under_a_curve_is_the_equity(ax):
    lines = plot.equity_curves("10%", "30%", "2h7hJc", ax=ax).lines
    areas = [((x[1:] - x[:-1]) * y[1:]).sum() / 1e4 for x, y in (line.get_data() for line in lines)]
    assert areas == pytest.approx(fe.equity(["10%", "30%"], "2h7hJc").equity)


def test_next_card(ax):
    plot.next_card(fe.next_card(["AhKh", "QsQd"], "2h7hJc3s"), seat=1, ax=ax)
    assert {"As\n0", "4c\n100", "Qs"} <= set(labels(ax))


@pytest.mark.parametrize(
    "words",
    [["range", "15%"], ["equity", "AA", "KK"], ["equity", "AhKh", "KK", "--board", "2c3c4c"]],
)
def test_saving_from_the_command_line(ax, cli, tmp_path, words):
    assert cli(*words, "--plot", tmp_path / "out.png")[0] == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_without_matplotlib_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, errors = cli("range", "AA", "--plot", "out.png")
    assert status == 2
    assert "extra 'plot'" in errors


def test_an_extra_that_cannot_load_gives_its_reason(cli, monkeypatch, tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise ImportError('matplotlib needs a newer NumPy')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in [name for name in sys.modules if name.partition(".")[0] == "matplotlib"]:
        monkeypatch.delitem(sys.modules, name)
    status, _, errors = cli("range", "AA", "--plot", tmp_path / "out.png")
    assert status == 2
    assert "needs a newer NumPy" in errors
