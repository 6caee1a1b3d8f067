"""Rewrites the committed tables: python -m tables"""

from pathlib import Path

import numpy as np

from tables import evaluator, preflop

for name, module in (("evaluator", evaluator), ("preflop", preflop)):
    target = Path(__file__).with_name(f"{name}.npz")
    np.savez_compressed(target, **module.generate())
    print(f"{target.name}: {target.stat().st_size:,} bytes")
