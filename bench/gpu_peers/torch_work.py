"""The workloads as tensor arithmetic, which torch.compile fuses.

A maker takes a frame and returns the function to compile, so that tables are made only once.
Stencils are sums of shifted views, which fuse with their neighbours as convolutions do not.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import torch
from torch import Tensor

from bench.image.workloads import WORKLOADS

Filter = Callable[..., Any]
View = Callable[[int, int], Tensor]


def total(terms: Iterable[Tensor]) -> Tensor:
    return reduce(torch.add, terms)


def to_bytes(image: Tensor) -> Tensor:
    return (image.round() if image.is_floating_point() else image).clamp(0, 255).to(torch.uint8)


def stored(image: Tensor) -> Tensor:
    """Keeps an image from being inlined, which for a margin would clamp the place of every tap."""
    image = image.contiguous()
    return image.as_strided(image.shape, image.stride())


def extended(image: Tensor, radius: int, is_mirrored: bool = False) -> Tensor:
    def places(size: int) -> Tensor:
        place = torch.arange(-radius, size + radius, device=image.device)
        if is_mirrored:
            return size - 1 - (size - 1 - place.abs()).abs()
        return place.clamp(0, size - 1)

    return stored(image[places(image.shape[0])[:, None], places(image.shape[1])])


def view(padded: Tensor, radius: int) -> View:
    """Gives the image moved by (y, x), from one that has a margin."""
    height, width = (size - 2 * radius for size in padded.shape[:2])
    return lambda y, x: padded[radius + y : radius + y + height, radius + x : radius + x + width]


def around(image: Tensor, radius: int) -> View:
    return view(extended(image, radius), radius)


def filled(image: Tensor, radius: int, value: int) -> View:
    return view(stored(torch.nn.functional.pad(image, (radius,) * 4, value=value)), radius)


def along(image: Tensor, axis: int, weights: Sequence[float]) -> Tensor:
    size = image.shape[axis] - len(weights) + 1
    return total(weight * image.narrow(axis, k, size) for k, weight in enumerate(weights))


def separable(image: Tensor, weights: Sequence[float]) -> Tensor:
    return along(along(extended(image, len(weights) // 2), 0, weights), 1, weights)


def gaussian_weights(sigma: float) -> list[float]:
    radius = math.ceil(3 * sigma)
    weights = [math.exp(-k * k / (2 * sigma * sigma)) for k in range(-radius, radius + 1)]
    return [weight / sum(weights) for weight in weights]


def blur(sigma: float) -> Filter:
    weights = gaussian_weights(sigma)
    return lambda frame: to_bytes(separable(frame, weights))


def box(frame: Tensor) -> Tensor:
    columns = along(extended(frame, 8).short(), 0, [1] * 17)
    return to_bytes(along(columns.float(), 1, [1] * 17) * (1 / 289))


def unsharp(_: Tensor) -> Filter:
    soft = blur(1)
    return lambda frame: to_bytes(2.5 * frame.float() - 1.5 * soft(frame).float())


def gradients(grey: Tensor) -> tuple[Tensor, Tensor]:
    s = view(extended(grey, 1).short(), 1)
    across = s(-1, 1) + 2 * s(0, 1) + s(1, 1) - s(-1, -1) - 2 * s(0, -1) - s(1, -1)
    down = s(1, -1) + 2 * s(1, 0) + s(1, 1) - s(-1, -1) - 2 * s(-1, 0) - s(-1, 1)
    return across, down


def sobel(frame: Tensor) -> Tensor:
    across, down = gradients(frame)
    return to_bytes(across.abs() + down.abs())


def edges(frame: Tensor) -> Tensor:
    red, green, blue = frame.int().unbind(2)
    grey = (77 * red + 150 * green + 29 * blue + 128) >> 8
    smooth = (separable(grey, [1, 4, 6, 4, 1]) + 128) >> 8
    return (sobel(smooth.to(torch.uint8)) > 40).to(torch.uint8) * 255


def harris(frame: Tensor) -> Tensor:
    across, down = (gradient * (1 / (12 * 255)) for gradient in gradients(frame))
    across, down = extended(across, 1), extended(down, 1)
    products = (across * across, across * down, down * down)
    xx, xy, yy = (along(along(product, 0, [1] * 3), 1, [1] * 3) for product in products)
    return xx * yy - xy * xy - 0.04 * (xx + yy) * (xx + yy)


def median(frame: Tensor) -> Tensor:
    def middle(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
        return a.minimum(b).maximum(a.maximum(b).minimum(c))

    s = around(frame, 1)
    columns = [(s(-1, x), s(0, x), s(1, x)) for x in (-1, 0, 1)]
    return middle(
        reduce(torch.maximum, [reduce(torch.minimum, column) for column in columns]),
        middle(*[middle(*column) for column in columns]),
        reduce(torch.minimum, [reduce(torch.maximum, column) for column in columns]),
    )


def canny_ridges(frame: Tensor) -> Tensor:
    """2 for an edge, 1 for a weak one."""
    across, down = gradients(frame)
    length = across.abs() + down.abs()
    m = filled(length, 1, 0)
    limit = across.abs() * (13573 / 32768)
    is_falling = (across < 0) == (down < 0)
    diagonal = torch.where(is_falling, m(-1, -1).maximum(m(1, 1)), m(-1, 1).maximum(m(1, -1)))
    is_upright = down.abs() - 2 * across.abs() > limit
    rival = torch.where(is_upright, m(-1, 0).maximum(m(1, 0) - 1), diagonal)
    rival = torch.where(down.abs() < limit, m(0, -1).maximum(m(0, 1) - 1), rival)
    return ((length > rival) & (length > 50)).to(torch.uint8) << (length > 150).to(torch.uint8)


def canny_spread(kind: Tensor) -> Tensor:
    for _ in range(4):
        s = filled(kind, 1, 0)
        best = reduce(torch.maximum, [s(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)])
        kind = torch.where(kind == 1, best, kind)
    return kind


def canny(_: Tensor) -> Filter:
    """How far edges spread depends on the frame, so the loop stays outside what is compiled."""
    ridges, spread = (torch.compile(f, dynamic=False) for f in (canny_ridges, canny_spread))

    def apply(frame: Tensor) -> Tensor:
        kind = ridges(frame)
        while True:
            before = spread(spread(spread(kind)))
            kind = spread(before)
            if torch.equal(before, kind):
                return torch.mul(kind >> 1, 255)

    return apply


def bilateral(frame: Tensor) -> Tensor:
    red, green, blue = frame.int().unbind(2)
    words = around(red | green << 8 | blue << 16, 3)  # one load for each tap

    def pixel(y: int, x: int) -> list[Tensor]:
        return [(words(y, x) >> shift & 255).float() for shift in (0, 8, 16)]

    centre = pixel(0, 0)
    sums = [*centre, torch.ones_like(centre[0])]
    for y in range(-3, 4):
        for x in range(-3, 4):
            if 0 < y * y + x * x <= 9:
                other = pixel(y, x)
                unlike = total([(a - b).abs() for a, b in zip(other, centre, strict=True)])
                weight = torch.exp(unlike * unlike * (-0.5 / 625) - (y * y + x * x) / 8)
                terms = [*[weight * lane for lane in other], weight]
                sums = [a + b for a, b in zip(sums, terms, strict=True)]
    return torch.stack([to_bytes(lane / sums[3]) for lane in sums[:3]], 2)


def nl_means(frame: Tensor) -> Tensor:
    height, width = frame.shape
    others = extended(frame, 6).unfold(0, height + 6, 1).unfold(1, width + 6, 1).float()
    difference = others - others[3, 3]
    distance = along(along(difference * difference, 2, [1] * 7), 3, [1] * 7)
    weight = torch.exp(distance * (-1 / 4900))
    weight = torch.where(weight < 0.001, 0, weight)
    return to_bytes((weight * others[..., 3:-3, 3:-3]).sum((0, 1)) / weight.sum((0, 1)))


def equalise(frame: Tensor) -> Tensor:
    """A histogram for each row keeps the atomic additions apart."""
    rows = torch.zeros(frame.shape[0], 256, dtype=torch.int32, device=frame.device)
    seen = rows.scatter_add(1, frame.long(), torch.ones_like(frame).int()).sum(0).cumsum(0)
    darkest = torch.where(seen > 0, seen, frame.numel()).min()
    return to_bytes((seen - darkest) * (255 / (frame.numel() - darkest)))[frame.int()]


def lanczos(first: Tensor) -> Filter:
    def taps(before: int, after: int) -> tuple[Tensor, Tensor]:
        position = (torch.arange(after, dtype=torch.float64) + 0.5) * (before / after) - 0.5
        place = position.floor() + torch.arange(-3, 5)[:, None]
        weight = torch.sinc(place - position) * torch.sinc((place - position) / 4)
        place, weight = place.clamp(0, before - 1).int(), (weight / weight.sum(0)).float()
        return place.to(first.device), weight.to(first.device)

    width, height = WORKLOADS["lanczos"].output_size((first.shape[1], first.shape[0]))
    (rows, down), (columns, across) = taps(first.shape[0], height), taps(first.shape[1], width)

    def apply(frame: Tensor) -> Tensor:
        flat = total([down[k, :, None, None] * frame[rows[k]] for k in range(8)])
        return to_bytes(total([across[k, :, None] * flat[:, columns[k]] for k in range(8)]))

    return apply


def demosaic(raw: Tensor, site: Tensor) -> list[Tensor]:
    s = view(extended(raw, 2, is_mirrored=True), 2)
    own, row, column = s(0, 0), s(0, -1) + s(0, 1), s(-1, 0) + s(1, 0)
    far_row, far_column = s(0, -2) + s(0, 2), s(-2, 0) + s(2, 0)
    corners = s(-1, -1) + s(-1, 1) + s(1, -1) + s(1, 1)
    beside = 10 * own + 8 * row - 2 * (far_row + corners) + far_column
    upright = 10 * own + 8 * column - 2 * (far_column + corners) + far_row
    sides = 8 * own + 4 * (row + column) - 2 * (far_row + far_column)
    diagonal = 12 * own + 4 * corners - 3 * (far_row + far_column)
    own = 16 * own
    return [
        ((a.where(site == 0, b.where(site == 1, c.where(site == 2, d))) + 8) >> 4).clamp(0, 65535)
        for a, b, c, d in (
            (own, beside, upright, diagonal),
            (sides, own, own, sides),
            (diagonal, upright, beside, own),
        )
    ]


def camera(first: Tensor) -> Filter:
    light = torch.arange(65536, device=first.device) / 65535
    coded = torch.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    curve = to_bytes(255 * coded)
    ring = [(y, x) for y in (-2, 0, 2) for x in (-2, 0, 2) if y or x]

    def to_words(image: Tensor) -> Tensor:
        return image.round().clamp(0, 65535).int()

    def apply(frame: Tensor) -> Tensor:
        raw = frame.int() & 0xFFFF  # it comes as int16, since torch does little with uint16
        for_least, for_greatest = filled(raw, 2, 65535), filled(raw, 2, 0)
        least = reduce(torch.minimum, [for_least(y, x) for y, x in ring])
        greatest = reduce(torch.maximum, [for_greatest(y, x) for y, x in ring])
        raw = raw.maximum(least - 4096).minimum(greatest + 4096)
        rows, columns = (torch.arange(size, device=raw.device) % 2 for size in raw.shape)
        site = 2 * rows[:, None] + columns
        gain = torch.where(site == 0, 2.0, torch.where(site == 3, 1.5, 1.0)) * (65535 / 61439)
        red, green, blue = demosaic(to_words((raw - 4096) * gain), site)
        matrix = ((1.6, -0.5, -0.1), (-0.2, 1.5, -0.3), (0.0, -0.5, 1.5))
        return torch.stack(
            [curve[to_words(r * red + g * green + b * blue)] for r, g, b in matrix], 2
        )

    return apply


def temporal(frame: Tensor, average: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the next average too."""
    gap = average - frame
    motion = separable(gap.abs().sum(2), [1] * 3) * (1 / 27)
    following = frame + 0.8 * (2 - motion * (2 / 20)).clamp(0, 1)[..., None] * gap
    return to_bytes(following), following


def plain(function: Filter) -> Callable[[Tensor], Filter]:
    return lambda _: function


MAKERS: dict[str, Callable[[Tensor], Filter]] = {
    "sobel": plain(sobel),
    "median": plain(median),
    "box": plain(box),
    "recursive": plain(blur(10)),
    "gaussian": plain(blur(1.5)),
    "edges": plain(edges),
    "unsharp": unsharp,
    "harris": plain(harris),
    "canny": canny,
    "bilateral": plain(bilateral),
    "nl_means": plain(nl_means),
    "equalise": plain(equalise),
    "lanczos": lanczos,
    "camera": camera,
    "temporal": plain(temporal),
}
