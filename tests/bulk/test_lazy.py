from decimal import Decimal

import pytest

import fasteval as fe
from fasteval import bulk

pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")

FLOP = {"hand1": "AhKh", "hand2": "QsQd", "board": "2h7hJc"}
RIVER = FLOP | {"board": "2h7hJc3s4d"}
CLASH = FLOP | {"hand2": "AhQd"}
BETS = {"bet1": 0.5, "bet2": 0.25}
JOBS = [
    (bulk.evaluate, {}),
    (bulk.classify, {}),
    (bulk.equity, {"trials": 500, "rng": 1}),
    (bulk.allin_ev, {}),
    (bulk.showdown, {"chip": "0.05"}),
]
MIXED = [
    row | BETS for row in (FLOP, RIVER, CLASH, FLOP | {"hand2": "30%"}, FLOP | {"hand1": None})
]
# Polars 1.0 wraps the errors of a Python function.
RAISED = fe.InputError, pl.exceptions.ComputeError


def streamed(query):
    is_old = tuple(map(int, pl.__version__.split(".")[:2])) < (1, 25)
    return query.collect(streaming=True) if is_old else query.collect(engine="streaming")


def query_of(*batches):
    return pl.concat([pl.LazyFrame(rows) for rows in batches], rechunk=False)


def stream_of(*batches, seen=None):
    schema = pa.Table.from_pylist(batches[0]).schema

    def read():
        for rows in batches:
            if seen is not None:
                seen.append(rows)
            yield pa.RecordBatch.from_pylist(rows, schema)

    return pa.RecordBatchReader.from_batches(schema, read())


@pytest.mark.parametrize(("job", "options"), JOBS)
def test_a_query_gives_what_its_frame_does_each_time(job, options):
    query = query_of(MIXED, MIXED[:2])
    expected = job(query.collect(), keep_going=True, **options)
    result = job(query, keep_going=True, **options)
    assert isinstance(result, pl.LazyFrame)
    assert result.collect_schema() == expected.schema
    assert result.collect().equals(expected)
    assert streamed(result).equals(expected)


@pytest.mark.parametrize("collect", [pl.LazyFrame.collect, streamed])
@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.filter(pl.col("equity1") > 0.5),
        lambda table: table.filter(pl.col("board") != FLOP["board"]).head(1),
        lambda table: table.filter(pl.col("hand1") == "2c2d"),
        lambda table: table.select("win2"),
        lambda table: table.select(pl.len()),
        lambda table: table.slice(3, 4),
        lambda table: table.tail(3),
        lambda table: table.head(0),
    ],
)
def test_a_query_may_go_on(collect, then):
    query = query_of(MIXED, MIXED)
    expected = then(bulk.equity(query.collect(), keep_going=True))
    assert collect(then(bulk.equity(query, keep_going=True))).equals(expected)


def test_a_query_is_not_run_until_it_is_collected():
    runs = []

    def note(batch):
        runs.append(len(batch))
        return batch

    result = bulk.equity(pl.LazyFrame([FLOP]).map_batches(note))
    assert not runs
    assert len(result.collect()) == sum(runs) == 1


def test_a_fault_in_a_query_claims_no_row():
    with pytest.raises(RAISED, match="columns 'hand1', 'hand2': Ah is both") as raised:
        streamed(bulk.equity(query_of([FLOP], [FLOP, CLASH])))
    assert "row" not in str(raised.value)


def test_a_query_judges_columns_that_are_dropped_later():
    query = pl.LazyFrame([FLOP | {"Villain 2": "9c9d"}])
    with pytest.raises(RAISED, match="'Villain 2' would be ignored"):
        bulk.equity(query).select("equity1").collect()


def test_a_batch_of_complete_boards_is_not_a_table_of_them():
    batches = [RIVER], [FLOP], [RIVER]
    expected = pytest.approx([0, 0.54444, 0], abs=1e-5)
    assert streamed(bulk.equity(query_of(*batches)))["equity1"].to_list() == expected
    assert bulk.equity(stream_of(*batches)).read_all()["equity1"].to_pylist() == expected


def test_a_stream_of_complete_boards_is_refused_at_its_end():
    with pytest.raises(fe.InputError, match="every board is complete"):
        bulk.equity(stream_of([RIVER], [RIVER])).read_all()


@pytest.mark.parametrize("make", [query_of, stream_of])
def test_mistakes_in_the_call_are_raised_at_once(make):
    with pytest.raises(fe.InputError, match="there is no column bet1"):
        bulk.allin_ev(make([FLOP]))
    with pytest.raises(fe.InputError, match="already has a column 'win1'"):
        bulk.equity(make([FLOP | {"win1": 1}]))
    with pytest.raises(fe.InputError, match="computed later"):
        bulk.equity(make([FLOP]), progress=print)


@pytest.mark.parametrize(("job", "options"), JOBS)
def test_a_stream_gives_what_its_table_does(job, options):
    batches = MIXED, [], MIXED[:2]
    result = job(stream_of(*batches), keep_going=True, **options)
    assert isinstance(result, pa.RecordBatchReader)
    assert result.read_all() == job(stream_of(*batches).read_all(), keep_going=True, **options)


def test_a_stream_is_read_a_batch_at_a_time():
    seen = []
    result = bulk.equity(stream_of([FLOP], [FLOP], seen=seen))
    assert not seen
    assert len(result.read_next_batch()) == len(seen) == 1


def test_a_fault_in_a_stream_names_its_row():
    with pytest.raises(fe.InputError, match="row 3: columns 'hand1', 'hand2'"):
        bulk.equity(stream_of([FLOP, FLOP], [FLOP, CLASH])).read_all()


def test_a_stream_that_fails_does_not_seem_to_end():
    def read():
        yield pa.RecordBatch.from_pylist([FLOP])
        raise OSError("the disk is gone")

    source = pa.RecordBatchReader.from_batches(next(read()).schema, read())
    with pytest.raises((OSError, pa.ArrowException), match="the disk is gone"):
        bulk.equity(source).read_all()


def test_a_single_column_is_no_table():
    with pytest.raises(TypeError, match="ChunkedArray gives no table"):
        bulk.evaluate(pa.chunked_array([["AsKsQsJsTs"]]))


def test_from_duckdb_and_back():
    duckdb = pytest.importorskip("duckdb")
    with duckdb.connect() as source, source.cursor() as target:
        spots = source.sql(
            "select 'AhKh' hand1, 'QsQd' hand2, '2h7hJc3s4h'::enum('2h7hJc3s4h') board, "
            "0.25 bet1, 0.50 bet2 from range(5000)"
        )
        target.register("results", bulk.showdown(spots, chip="0.01"))
        assert target.sql("select sum(payout1) from results").fetchall() == [(Decimal(2500),)]
