"""From one hand's text to its settled record."""

from contextlib import suppress

from fasteval._base.errors import InputError, counting_from_one
from fasteval._core.histories import BrokenRule, Differs, HandRecord
from fasteval.game._actions import IllegalAction
from fasteval.histories._causes import explain_difference, explain_rule
from fasteval.histories._formats import read_hand
from fasteval.histories._terms import HandText, NotPlayed


def records_of(texts: list[HandText]) -> list[HandRecord]:
    """Whatever is amiss with a hand is in its status and cause.

    They go a stage at a time, which is quicker as its code stays in the processor's caches.
    """
    records = list(map(_read, texts))
    for record in records:
        if not record.status:
            try:
                _play(record)
            except InputError as error:
                _blame(record, error)
            else:
                _settle(record)
    return records


def _read(text: HandText) -> HandRecord:
    record = HandRecord(text.file)
    try:
        read_hand(text, record)
    except NotPlayed as reason:
        record.status, record.cause = reason.status, reason.cause
    except BrokenRule as broken:  # by a forced bet
        _blame(record, explain_rule(record, broken))
    except InputError as error:
        _blame(record, error)
    except ValueError as error:  # Python's own, about a number of 5,000 digits
        record.status, record.cause = "unreadable", str(error)
    return record


def _blame(record: HandRecord, error: InputError) -> None:
    record.status = "illegal" if isinstance(error, IllegalAction) else "unreadable"
    record.cause = counting_from_one(error).cause


def _play(record: HandRecord) -> None:
    """Omaha that names no limit is pot limit, unless its bets show otherwise."""
    try:
        record.play()
    except BrokenRule as broken:
        error = explain_rule(record, broken)
        if isinstance(error, IllegalAction) and _is_whole_under_a_cap(record):
            return
        if not isinstance(error, IllegalAction) or record.names_limit or record.limit == "no":
            raise error from None
        record.limit = "no"
        _play(record)
    else:
        if record.possible_cap and not record.is_complete and not _is_whole_under_a_cap(record):
            record.play()


def _is_whole_under_a_cap(record: HandRecord) -> bool:
    """Whether a cap that the site does not name makes the hand legal and whole. If so, it stays."""
    if not record.possible_cap or record.is_cut_off:
        return False
    stated, record.cap = record.cap, record.possible_cap
    with suppress(BrokenRule):
        record.play()
    if not (is_whole := record.is_complete):
        record.cap = stated
    return is_whole


def _settle(record: HandRecord) -> None:
    if record.is_cut_off or not record.is_complete:
        record.status, record.cause = "stopped_early", "the record ends too soon"
        return
    try:
        record.status = record.settle()
    except Differs as differs:
        record.status, record.cause = "differs", explain_difference(record, differs)
    if record.status == "unknown_cards":
        record.status, record.cause = "no_record", "the cards that decide it are unknown"
