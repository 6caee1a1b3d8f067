"""The `fasteval` program. A command is a module with SUMMARY, EXAMPLES, `register` and `run`."""

import errno
import io
import os
import signal
import stat
import sys
from collections.abc import Sequence

import fasteval
from fasteval._base.errors import counting_from_one
from fasteval._cli import (
    bench,
    bulk,
    equity,
    evaluate,
    flops,
    hits,
    icm,
    outs,
    push,
    ranges,
    replay,
    showdown,
    solve,
    stats,
    verify,
)
from fasteval._cli.arguments import Parser
from fasteval._cli.output import check_plot, complain

_COMMANDS = {
    "eval": evaluate,
    "equity": equity,
    "outs": outs,
    "showdown": showdown,
    "range": ranges,
    "hits": hits,
    "flops": flops,
    "solve": solve,
    "push": push,
    "icm": icm,
    "bulk": bulk,
    "replay": replay,
    "stats": stats,
    "bench": bench,
    "verify": verify,
}


def build_parser() -> Parser:
    parser = Parser(
        prog="fasteval",
        description="Hand evaluation, equity and showdowns for Hold'em, Omaha and short deck.",
        epilog="examples:\n"
        '  fasteval eval "As Ks Qs Js 10s 2c 3d"\n'
        "  fasteval equity AhKh QsQd --board 2h7hJc\n"
        "  fasteval equity --help",
    )
    parser.add_argument("--version", action="version", version=f"fasteval {fasteval.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, command in _COMMANDS.items():
        examples = [f"  fasteval {name} {example}".rstrip() for example in command.EXAMPLES]
        subparser = commands.add_parser(
            name,
            help=command.SUMMARY,
            description=f"{command.SUMMARY[0].upper()}{command.SUMMARY[1:]}.",
            epilog="\n".join(["examples:", *examples]),
        )
        command.register(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def _stop(number: int, _: object) -> None:
    raise SystemExit(128 + number)  # an exception, so that an unfinished file is cleared away


def _stop_tidily_on_signals() -> None:
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        number = getattr(signal, name, None)  # Windows has only the first
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)


def _stand_in_for_closed_streams() -> None:
    """Python gives None for these. Opened the wrong way round, they fail only when used."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def _flush_or_discard_output() -> None:
    """Python flushes once more as it exits, and that must not fail too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program, and return its exit status."""
    _stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if argv is None:
        _stop_tidily_on_signals()
    try:
        words = sys.argv[1:] if argv is None else list(argv)
        arguments = build_parser().parse_args(words or ["--help"])
        check_plot(getattr(arguments, "plot", None))
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except fasteval.InputError as error:
        complain(str(counting_from_one(error)))
        return 2
    except ImportError as error:  # an extra is missing or broken
        complain(str(error))
        return 2
    except MemoryError as error:
        complain(f"there is not enough memory for this. {error}".strip())
        return 2
    except OSError as error:
        if _is_closed_pipe(error):
            return 0
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        complain("standard input or output is closed" if error.errno == errno.EBADF else cause)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        _flush_or_discard_output()
    return status
