"""reasoning-gym's `shortest_path` rows to Parquet shards on all cores: gym_parquet.py N FOLDER."""

import json
import sys
from multiprocessing import Pool

import pyarrow as pa
import pyarrow.parquet as pq
import reasoning_gym

SHARD = 10_000


def write_shard(start: int) -> None:
    dataset = reasoning_gym.create_dataset("shortest_path", size=start + SHARD, seed=0)
    rows = (dataset[index] for index in range(start, start + SHARD))
    flat = [row | {"metadata": json.dumps(row["metadata"])} for row in rows]
    pq.write_table(pa.Table.from_pylist(flat), f"{sys.argv[2]}/gym-{start}.parquet")


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(write_shard, range(0, int(sys.argv[1]), SHARD))
