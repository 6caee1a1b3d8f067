import pytest

import fasteval as fe
from fasteval._io import text as text_files
from tests.support import ROOT

TEXTS = ["€5", "café", "é", "hand1,note\nAhKh,Zoë’s\n", "AKs,\u00a0AQs\r\n", "A♠K♠,José"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
HEADER = "id,hand1,hand2,note\n"


def read(tmp_path, content, encoding=None):
    (tmp_path / "text").write_bytes(content)
    return text_files.TextFile(str(tmp_path / "text"), encoding).read(10**7)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", TEXTS, ids=ascii)
@pytest.mark.parametrize("lines_before", [0, 1, 30_000])
def test_text_reads_back(tmp_path, text, encoding, lines_before):
    if encoding in ("utf-16-le", "utf-16-be") and not lines_before:
        text = HEADER + text  # without a mark, only plain letters show that it is UTF-16
    content = (HEADER * lines_before + text).encode(encoding, "ignore")
    assert read(tmp_path, content) == content.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["22+,A2s+,K9s+", "AA:0.5\r\n" * 50, "1\u00a0250,50 €;" * 50])
def test_unmarked_utf_16_with_few_letters(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == text


@pytest.mark.parametrize("before_the_edge", range(4))
def test_the_first_accent_at_the_edge_of_a_block(tmp_path, before_the_edge):
    text = "x" * (text_files._BLOCK - before_the_edge) + "é€ and more\n"
    assert read(tmp_path, text.encode()) == text


def test_a_second_encoding_further_down_is_refused(tmp_path):
    with pytest.raises(fe.InputError, match="line 30002 is not valid utf-8"):
        read(tmp_path, "café\n".encode() + HEADER.encode() * 30_000 + "é\n".encode("cp1252"))


def test_cyrillic_is_detected(tmp_path):
    text = "name,hand1,hand2\nИван,AhKh,QsQd\n"
    assert read(tmp_path, text.encode("cp1251")) == text


@pytest.mark.parametrize("encoding", ["cp1250", "cp852", "utf-8", "utf-16-le"])
def test_a_named_encoding_is_followed(tmp_path, encoding):
    mark = "\ufeff" * encoding.startswith("utf")
    assert read(tmp_path, f"{mark}Paweł".encode(encoding), encoding) == "Paweł"


@pytest.mark.parametrize(
    "line", ["bulk equity spots.csv", "range @range.txt", "replay hand.txt --json"]
)
def test_every_reader_takes_an_encoding(cli, tmp_path, monkeypatch, line):
    """No detector would choose this one."""
    monkeypatch.chdir(tmp_path)
    hand = (ROOT / "examples/hand.txt").read_text(encoding="utf-8")
    texts = {"spots.csv": "hand1,hand2\nAhKh,QsQd\n", "range.txt": "AA", "hand.txt": hand}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    expected = cli(*line.split())
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.replace("A", "+AEE-").encode())
    assert cli(*line.split(), "--encoding", "utf-7") == expected != cli(*line.split())
    for name in ("utf-9", "hex"):
        assert "no text encoding" in cli(*line.split(), "--encoding", name)[2]
