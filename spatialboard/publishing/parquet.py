"""Rows to Parquet. Every dataset is written through `encode`."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import accumulate, chain
from typing import Any, NamedTuple

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from spatialboard.suites import Item

CANARY = "spatialboard canary 7c0f4b1e-52d9-4a86-b3e7-9d61a8f02c45"
_GROUP_BYTES = 4_000_000  # of text in a row group, which bounds memory however long the rows


class Encoded(NamedTuple):
    content: bytes
    rows: int
    digest: str  # of the rows' text: unlike the file's bytes, the same on every machine


def with_picture(row: dict[str, Any], item: Item) -> dict[str, Any]:
    if not item.task.visual:
        return row
    from spatialboard.pictures import png  # builds without pictures need no Pillow

    return row | {"image": png(item.task, item.scene)}


def encode(rows: Iterable[dict[str, Any]]) -> Encoded:
    """One or more rows with the same columns: text, whole numbers, or PNG bytes as `image`."""
    digest, sink = sha256(), pa.BufferOutputStream()

    def groups() -> Iterator[pa.Table]:
        group, size = [], 0
        for row in rows:
            text = orjson.dumps(row, default=lambda image: None)
            digest.update(text)
            group.append(row)
            if (size := size + len(text)) >= _GROUP_BYTES:
                yield _table(group)
                group, size = [], 0
        if group:
            yield _table(group)

    tables, count = groups(), 0
    first = next(tables)
    with pq.ParquetWriter(
        sink, first.schema, compression="zstd", use_dictionary=False, write_statistics=["level"]
    ) as writer:
        for table in chain([first], tables):
            writer.write_table(table)
            count += table.num_rows
    return Encoded(sink.getvalue().to_pybytes(), count, digest.hexdigest())


def _table(rows: Sequence[dict[str, Any]]) -> pa.Table:
    columns = [_column([row[name] for row in rows]) for name in rows[0]]
    features = {"image": {"_type": "Image"}} if "image" in rows[0] else {}
    metadata = {"huggingface": orjson.dumps({"info": {"features": features}}), "canary": CANARY}
    return pa.Table.from_arrays(columns, names=list(rows[0]), metadata=metadata)


def _column(values: Sequence[Any]) -> pa.Array:
    # Made from buffers because `pa.array` imports pandas, which costs as much as 15,000 rows.
    if isinstance(values[0], int):
        return pa.Array.from_buffers(
            pa.int64(), len(values), [None, pa.py_buffer(array("q", values))]
        )
    if isinstance(values[0], str):
        return _joined(pa.string(), list(map(str.encode, values)))
    parts = [_joined(pa.binary(), values), pa.nulls(len(values), pa.string())]
    return pa.StructArray.from_arrays(parts, names=["bytes", "path"])


def _joined(kind: pa.DataType, values: Sequence[bytes]) -> pa.Array:
    offsets = array("i", accumulate(map(len, values), initial=0))
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(values))]
    return pa.Array.from_buffers(kind, len(values), buffers)
