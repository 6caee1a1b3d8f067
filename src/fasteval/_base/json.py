"""JSON for values that `json.dumps` would round or spell illegally."""

import json
from decimal import Decimal
from typing import Any


def json_text(value: Any, ascii_only: bool = False) -> str:
    """Decimals stay exact, and NaN is null."""
    if isinstance(value, Decimal | float):
        return str(value) if Decimal(value).is_finite() else "null"
    if isinstance(value, list | tuple):
        return f"[{', '.join(json_text(item, ascii_only) for item in value)}]"
    if isinstance(value, dict):
        pairs = (
            (json_text(str(key), ascii_only), json_text(item, ascii_only))
            for key, item in value.items()
        )
        return f"{{{', '.join(map(': '.join, pairs))}}}"
    return json.dumps(value, ensure_ascii=ascii_only, default=str)
