"""The equity against a random hand of every class of hole and flop, in one array."""

import numpy as np

import fasteval as fe
from fasteval.features import Indexer

flops = Indexer((2, 3))
every = np.arange(flops.size)
deals = flops.unindex(every)
equities = fe.hand_equity_many(deals[:, :2], deals[:, 2:], workers=-1).equity.astype(np.float32)

# Classes differ in size, so a mean over all deals must weigh them.
mean = np.average(equities, weights=flops.multiplicity(every))
print(f"{flops.size:,} classes in {equities.nbytes / 1e6:.1f} MB, with a mean equity of {mean:.2%}")
print(f"AhKh on 2h7hJc has {equities[flops.index('AhKh 2h7hJc')]:.2%}")
