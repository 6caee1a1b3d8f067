"""Collect training episodes with random stacks and a rake, and compare two kinds of reward."""

import numpy as np

from fasteval.game import HandBatch

HANDS, SEATS = 256, 3
rng = np.random.default_rng(1)
batch = HandBatch(HANDS, [1000] * SEATS, (5, 10), rake=0.05, rake_cap=30, rng=rng)
dealt, expected = [], []
for _ in range(40):
    features = batch.observe(history=8)  # what a network would choose from
    actions, allowed = batch.menu([0.5, 1])
    choices = (rng.random(allowed.shape) * allowed).argmax(axis=1)
    net = batch.step(actions[np.arange(HANDS), choices])
    is_over = batch.is_over
    dealt.append(net[is_over])
    expected.append(batch.allin_net[is_over])
    batch.reset(is_over, stacks=rng.integers(200, 2000, (HANDS, SEATS)))

print(f"{sum(map(len, dealt)):,} hands, with {features.shape[1]} features for each decision")
print(f"Standard deviation of a reward as dealt: {np.concatenate(dealt).std():.0f} chips")
print(f"With all-ins at their expected value: {np.concatenate(expected).std():.0f} chips")
