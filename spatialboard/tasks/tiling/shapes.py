"""Polyominoes as bit sets, and exact cover."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

STRIDE = 16  # bits a row. Boards are narrower, so a shape cannot wrap around an edge.
Shape = tuple[str, ...]  # rows of "#" and "."

_OUTLINES = {
    "Tetromino I": "####",
    "Tetromino T": "### .#.",
    "Tetromino L": "### #..",
    "Tetromino S": ".## ##.",
    "Pentomino F": ".## ##. .#.",
    "Pentomino L": "#### #...",
    "Pentomino N": "###. ..##",
    "Pentomino P": "### ##.",
    "Pentomino T": "### .#. .#.",
    "Pentomino U": "### #.#",
    "Pentomino V": "### #.. #..",
    "Pentomino W": "##. .## ..#",
    "Pentomino Y": "#### .#..",
    "Pentomino Z": "##. .#. .##",
}
TETROMINOES = tuple(name for name in _OUTLINES if name.startswith("Tetromino"))
PENTOMINOES = tuple(name for name in _OUTLINES if name.startswith("Pentomino"))


def bits(rows: Iterable[str], symbol: str = "#") -> int:
    return sum(
        1 << (y * STRIDE + x)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell == symbol
    )


def cells(region: int) -> Iterator[int]:
    """Each cell's bit number, in reading order."""
    while region:
        yield (region & -region).bit_length() - 1
        region &= region - 1


@cache
def rectangle(width: int, height: int) -> int:
    return bits(["#" * width] * height)


@lru_cache(maxsize=512)
def stamp(shape: Shape) -> int:
    """The shape with its first cell at bit 0, so that shifting it by a cell puts it there."""
    region = bits(shape)
    return region >> next(cells(region))


@cache
def variations(piece: str) -> list[Shape]:
    """The piece's distinct rotations and reflections."""
    shape, seen = tuple(_OUTLINES[piece].split()), []
    for _ in range(2):
        for _ in range(4):
            seen.append(shape)
            shape = tuple(map("".join, zip(*shape[::-1], strict=True)))
        shape = shape[::-1]
    return list(dict.fromkeys(seen))


@lru_cache(maxsize=512)
def _offsets(shape: Shape) -> tuple[int, ...]:
    return tuple(cells(stamp(shape)))


def placements(shape: Shape, hole: int) -> list[int]:
    anchors = hole
    for offset in _offsets(shape):
        anchors &= hole >> offset
    return [stamp(shape) << anchor for anchor in cells(anchors)]


def fillings(hole: int, pieces: Sequence[Sequence[Shape]]) -> Iterator[list[tuple[Shape, int]]]:
    """Every way to cover the hole with one variation of each piece: its shape and its cells."""
    stamps = [[(shape, stamp(shape)) for shape in shapes] for shapes in pieces]
    laid: list[tuple[Shape, int]] = [((), 0)] * len(pieces)

    def cover(empty: int, unused: tuple[int, ...]) -> Iterator[list[tuple[Shape, int]]]:
        if not empty and not unused:
            yield laid.copy()
        first = empty & -empty
        for at, piece in enumerate(unused if empty else ()):
            for shape, region in stamps[piece]:
                if (placed := region * first) & empty == placed:
                    laid[piece] = shape, placed
                    yield from cover(empty ^ placed, unused[:at] + unused[at + 1 :])

    return cover(hole, tuple(range(len(pieces))))


def neighbours(region: int) -> int:
    return region << 1 | region >> 1 | region << STRIDE | region >> STRIDE


def contact(region: int, other: int) -> int:
    """How many cell sides the two share."""
    return (
        (region << 1 & other).bit_count()
        + (region >> 1 & other).bit_count()
        + (region << STRIDE & other).bit_count()
        + (region >> STRIDE & other).bit_count()
    )


def leaves_no_pocket(placed: int, hole: int) -> bool:
    """Whether each part of what stays empty could hold a whole number of such pieces."""
    empty, size = hole ^ placed, placed.bit_count()
    while empty:
        part, grown = 0, empty & -empty
        while grown != part:
            part = grown
            grown = (part | neighbours(part)) & empty
        if part.bit_count() % size:
            return False
        empty ^= part
    return True
