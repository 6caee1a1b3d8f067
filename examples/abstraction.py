"""Build a card abstraction with 200 buckets a street, save it, and look up a few deals."""

from fasteval.features import Abstraction

Abstraction.build((200, 200, 200), rng=1, workers=-1).save("holdem.buckets")

buckets = Abstraction.load("holdem.buckets", mmap=True)
for deal in ("6h5h 2h7hJc", "7c6d 2h7hJc", "6h5h 2h7hJc3s", "6h5h 2h7hJc3sKh"):
    print(f"{deal} is in bucket {buckets.bucket(deal)}")
