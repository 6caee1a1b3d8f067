"""The `fasteval` program. Each command is a module with `register` and `run`."""

import io
import os
import signal
import sys
from collections.abc import Sequence

import fasteval
from fasteval._cli import bench, bulk, equity, evaluate, ranges, replay, showdown, verify
from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain
from fasteval._errors import seats_from_one

_COMMANDS = (evaluate, equity, showdown, ranges, bulk, replay, bench, verify)


def build_parser() -> Parser:
    parser = Parser(
        prog="fasteval",
        description="Texas Hold'em hand evaluation, equity and showdowns.",
        epilog="examples:\n"
        '  fasteval eval "As Ks Qs Js 10s 2c 3d"\n'
        "  fasteval equity AhKh QsQd --board 2h7hJc\n"
        "  fasteval equity --help",
    )
    parser.add_argument("--version", action="version", version=f"fasteval {fasteval.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.register(commands).set_defaults(run=command.run)
    return parser


def _stop(number: int, _: object) -> None:
    raise SystemExit(128 + number)  # an exception, so that an unfinished file is cleared away


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if argv is None:
        signal.signal(signal.SIGTERM, _stop)
    try:
        words = sys.argv[1:] if argv is None else list(argv)
        arguments = build_parser().parse_args(words or ["--help"])
        with seats_from_one():
            status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits; give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (fasteval.InputError, ImportError) as error:  # an extra is missing or broken
        complain(str(error))
        return 2
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return status
