"""The command line of a benchmark."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Collection


def parser(description: str) -> ArgumentParser:
    return ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)


def chosen(description: str, kind: str, names: Collection[str]) -> list[str]:
    """Those of the names that the command gives, or else all of them."""
    reader = parser(description)
    reader.add_argument(kind, nargs="*", help=f"any of {', '.join(names)} (default: all)")
    given = getattr(reader.parse_args(), kind)
    for name in given:
        if name not in names:
            reader.error(f"there is no {kind} {name!r}: they are {', '.join(names)}")
    return given or list(names)
