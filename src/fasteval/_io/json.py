"""JSON in which decimals stay exact and NaN is null, which the standard library's cannot write."""

from typing import Any

from simplejson import JSONEncoder

_OPTIONS: dict[str, Any] = {
    "ignore_nan": True,
    "namedtuple_as_object": False,
    "encoding": None,
    "default": str,
}

json_text = JSONEncoder(ensure_ascii=False, **_OPTIONS).encode
json_for_terminal = JSONEncoder(ensure_ascii=True, **_OPTIONS).encode
