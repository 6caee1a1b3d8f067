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
    ["range 15%", "equity AA KK", "equity AhKh KK -b 2c3c4c", "hits 15% -b 2c3c4c"],
)
def test_saving_from_the_command_line(ax, cli, tmp_path, words):
    assert cli(*words.split(), "--plot", tmp_path / "out.png")[0] == 0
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


def test_titles_name_the_players_and_the_board(ax):
    result = fe.next_card(["20%", "40%"], "2h7hJc")
    assert "20% vs 40% on 2h7hJc" in plot.next_card(result, ax=ax).get_title()
    assert ax.collections[0].get_clim() == pytest.approx((53.5, 60.6), abs=0.1)


def test_omaha_has_curves_and_no_grid(ax):
    plot.equity_curves("AAKK", "QQJJ", "2h7hJc3s", ax=ax, variant="omaha")
    assert [len(line.get_xdata()) for line in ax.lines] == [37, 19]
    with pytest.raises(fe.InputError, match="omaha has no grid"):
        plot.grid(fe.combo_equity("AAKK", "QQJJ", "2h7hJc3s", variant="omaha"), ax=ax)


def test_hits(ax):
    plot.hits(fe.combo_equity("QQ+,AKs", "TT", "2h7hJc").hits(), ax=ax)
    assert ax.get_yticklabels()[0].get_text() == "Overpair"
    assert ax.patches[0].get_width() == pytest.approx(100 * 18 / 22)


@pytest.mark.parametrize("dpi", [72, 110, 200])
def test_a_long_title_stays_on_the_picture(ax, dpi):
    hits = fe.combo_equity(
        "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,ATo+", "TT+,AK,AQs,AJs,KQs", "JhJc2d"
    ).hits()
    figure = plot.hits(hits).figure
    figure.set_dpi(dpi)
    figure.draw_without_rendering()
    title = figure.axes[0].title
    assert title.get_text().endswith("JhJc2d")
    assert title.get_window_extent().x1 <= figure.bbox.x1


def test_labels_fit_their_cells_in_a_small_figure(ax):
    figure = type(ax.figure)()
    small = plot.grid("QQ+,AQo", ax=figure.subplots(2, 2)[0, 0])
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in small.texts]
    assert max(max(box.width, box.height) for box in boxes) <= small.bbox.width / 13
