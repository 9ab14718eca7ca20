"""What the programs in programs/suite mean, in NumPy and SciPy. Nothing here uses hsc.

Each reference has its program's name, and gets one item, with floats widened to float64.
"""

import dataclasses
from collections.abc import Callable

import numpy as np
from scipy import fft, ndimage, sparse, spatial, stats


@dataclasses.dataclass
class Workload:
    reference: Callable
    dtype: np.dtype
    shape: tuple  # of a small, awkward item
    lanes: tuple  # its further axis, if it holds vectors
    tolerance: float  # as a part of the largest expected magnitude, or of 1; 0 means exact


WORKLOADS = {}


def workload(dtype, shape, lanes=None, tolerance=0):
    def register(reference):
        WORKLOADS[reference.__name__] = Workload(
            reference, np.dtype(dtype), shape, (lanes,) if lanes else (), tolerance
        )
        return reference

    return register


def draws(*shape):
    """A filter's first results of random(): the top 24 bits of drand48 after srand48(0)."""
    state, values = 0x330E, []
    for _ in range(np.prod(shape)):
        state = (state * 0x5DEECE66D + 11) % 2**48
        values.append((state >> 24) / 2**24)
    return np.reshape(values, shape)


def chunks(values, length):
    return np.split(values, range(length, len(values), length))


# ---- Kofler's 23 ----


@workload("u4", (1031,))
def transfer(words):
    return words


@workload("f4", (1031,), 2)
def vector_add(pairs):
    return pairs.sum(axis=1).astype("f4")


@workload("f4", (19, 37), tolerance=1e-6)
def matrix_multiply(a):
    depth = min(a.shape)
    return a[:, :depth] @ a[:depth]


@workload("f4", (131,), 3, tolerance=2e-6)
def black_scholes(options):
    share, strike, years = (options * [25, 99, 9.75] + [5, 1, 0.25]).T
    d1 = (np.log(share / strike) + (0.02 + 0.3**2 / 2) * years) / (0.3 * np.sqrt(years))
    d2 = d1 - 0.3 * np.sqrt(years)
    discounted, below = strike * np.exp(-0.02 * years), stats.norm.cdf
    call = share * below(d1) - discounted * below(d2)
    put = discounted * below(-d2) - share * below(-d1)
    return np.stack([call, put], axis=-1)


@workload("f4", (7, 19), tolerance=2e-6)
def sine_wave(phase):
    v, u = np.meshgrid(*(np.linspace(-1, 1, n, endpoint=False) for n in phase.shape), indexing="ij")
    lift = sum(np.sin(k * u + phase) * np.cos(k * v + phase) / k for k in range(1, 17))
    return np.stack([u, lift, v, np.ones_like(u)], axis=-1)


@workload("f4", (19, 37), tolerance=1e-6)
def convolution(image):
    weights = [[0.2, 0.5, -0.8], [-0.3, 0.6, -0.9], [0.4, 0.7, 0.1]]
    return ndimage.convolve(image, weights, mode="nearest")


@workload("f4", (211,), 3, tolerance=2e-5)
def molecular_dynamics(shift):
    atom = np.arange(len(shift))
    position = np.stack([atom % 8, atom // 8 % 8, atom // 64], axis=-1) + shift / 4
    offsets = (np.indices((5, 5, 5)).reshape(3, -1).T - 2) @ [64, 8, 1]
    apart = position[:, None] - position
    r = np.linalg.norm(apart, axis=-1)
    r[~np.isin(atom[:, None] - atom, offsets[offsets != 0]) | (r >= 2.5)] = np.inf
    # The potential is 4 (r^-12 - r^-6).
    return np.einsum("ij,ijk->ik", (48 * r**-13 - 24 * r**-7) / r, apart)


@workload("f4", (601,), tolerance=1e-6)
def sparse_multiply(vector):
    numbers, size = iter(draws(256 * 33)), len(vector)
    pattern = [
        [(int(65536 * next(numbers)), next(numbers) - 0.5) for _ in range(entries)]
        for entries in (1 + int(16 * next(numbers)) for _ in range(256))
    ]
    entries = [(v, i, (i + offset) % size) for i in range(size) for offset, v in pattern[i % 256]]
    values, rows, columns = zip(*entries, strict=True)
    return sparse.coo_matrix((values, (rows, columns)), (size, size)) @ vector


@workload("f4", (2111,), 2, tolerance=1e-7)
def linear_regression(points):
    return np.polyfit(*points.T, 1) if len(points) > 1 else np.array([0, points[0, 1]])


@workload("f4", (211,), 4)
def k_means(points):
    return spatial.KDTree(draws(32, 4)).query(points)[1].astype("u1")


@workload("f4", (37,), 3)
def nearest_neighbours(points):
    examples = draws(1024, 4)
    votes = (4 * examples[:, 3]).astype("u1")[spatial.KDTree(examples[:, :3]).query(points, 3)[1]]
    return np.array([max(three, key=three.count) for three in votes.tolist()], "u1")


@workload("f4", (19, 23), 3, tolerance=1e-6)
def rank_2k_update(lanes):
    order = min(lanes.shape[:2])
    a, b, c = np.moveaxis(lanes[:order], -1, 0)
    return 1.5 * (a @ b.T + b @ a.T) + 0.5 * c[:, :order]


@workload("u1", (19, 37), 4)
def sobel_filter(image):
    def channel(plane):
        return np.hypot(*(ndimage.sobel(plane, axis, float, mode="nearest") for axis in (0, 1)))

    lengths = np.stack([channel(image[..., lane]) for lane in range(4)], axis=-1)
    return np.rint(lengths / 2).clip(0, 255).astype("u1")


@workload("u1", (11, 131))
def median_filter(image):
    return ndimage.median_filter(image, 3, mode="nearest")


@workload("f4", (7, 19), 2, tolerance=1e-6)
def ray_triangle(targets):
    rays = np.dstack([targets, np.ones(targets.shape[:2])])
    depth = np.full(targets.shape[:2], 100.0)
    for corner, first, second in draws(64, 3, 3):
        # distance * ray = corner + u * first edge + v * second edge
        system = np.stack(np.broadcast_arrays(rays, 0.5 - first, 0.5 - second), axis=-1)
        solution = np.linalg.inv(system) @ (corner * [2, 2, 1] + [0, 0, 2])
        distance, u, v = np.moveaxis(solution, -1, 0)
        hit = (u >= 0) & (v >= 0) & (u + v <= 1) & (distance > 0)
        depth[hit] = np.minimum(depth, distance)[hit]
    return depth


@workload("f4", (19, 37), 2, tolerance=1e-6)
def lyapunov_exponent(moved):
    slopes = [ndimage.correlate1d(moved, [-0.5, 0, 0.5], axis, mode="nearest") for axis in (1, 0)]
    return np.log(np.linalg.norm(np.eye(2) + np.stack(slopes, axis=-1), 2, axis=(-2, -1)))


@workload("f4", (11, 19), 2, tolerance=1e-4)  # the flow stretches rounding errors too
def flow_map(field):
    at = np.indices(field.shape[:2]).astype(float)
    last = np.reshape(field.shape[:2], (2, 1, 1)) - 1
    for _ in range(16):
        speed = [
            ndimage.map_coordinates(field[..., k], at, order=1, mode="nearest") for k in (1, 0)
        ]
        at = np.clip(at + speed - 0.5, 0, last)
    return np.dstack(at[::-1])


@workload("i4", (2111,))
def chunked_reduction(values):
    return np.array([chunk.sum(dtype="i8") for chunk in chunks(values, 64)])


@workload("u1", (11, 37))
def perlin_noise(image):
    shuffled = np.zeros(256, int)
    for k, draw in enumerate(draws(256)):
        other = int((k + 1) * draw)
        shuffled[k] = shuffled[other]
        shuffled[other] = k

    def weight(offset):
        return 1 - np.polyval([6, -15, 10, 0, 0, 0], abs(offset))

    level = image.astype(float)
    for period in (32, 16, 8, 4):
        y, x = np.indices(image.shape) / period
        for down, right in np.ndindex(2, 2):
            row, column = y.astype(int) + down, x.astype(int) + right
            gradient = shuffled[(shuffled[column % 256] + row) % 256]
            slope = (-1) ** gradient * (x - column) + (-1) ** (gradient // 2) * (y - row)
            level += 2 * period * weight(x - column) * weight(y - row) * slope
    return np.rint(level).clip(0, 255).astype("u1")


@workload("f4", (601,), tolerance=1e-6)
def geometric_mean(values):
    return np.array([stats.gmean(abs(chunk)) for chunk in chunks(values, 16)])


@workload("u4", (4 * 624 + 77,))
def mersenne_twister(words):
    def numbers(key):
        generator = np.random.MT19937()
        state = {"key": np.pad(key, (0, 624 - len(key))), "pos": 624}
        generator.state = {"bit_generator": "MT19937", "state": state}
        return generator.random_raw(624)

    return np.array([numbers(key) for key in chunks(words, 624)], "u4")


@workload("u4", (131,), 4)
def byte_compression(groups):
    def row(group):
        parts = [value.to_bytes(4, "little").rstrip(b"\0") or b"\0" for value in group]
        lengths = sum((len(part) - 1) * 4**lane for lane, part in enumerate(parts))
        return [lengths, *b"".join(parts).ljust(16, b"\0")]

    return np.array([row(group) for group in groups.tolist()], "u1")


@workload("f4", (37,), 2, tolerance=1e-5)
def pendulum(start):
    angle, speed = start.T
    for _ in range(200):
        speed = speed - 0.01 * (9.81 * np.sin(angle) + 0.1 * speed)
        angle = angle + 0.01 * speed
    return np.stack([angle, speed], axis=-1)


# ---- Several stages ----


@workload("f4", (19, 23), tolerance=1e-6)
def matrix_chain(a):
    order = min(a.shape)
    squared = np.linalg.matrix_power(a[:order, :order], 2)
    return np.linalg.matrix_power((squared + squared.T) / 2, 2)


@workload("f4", (7, 19), tolerance=2e-6)
def cosine_transform(image):
    return fft.dctn(image).T


@workload("u1", (19, 37))
def otsu_threshold(image):
    smooth = np.rint(ndimage.uniform_filter(image.astype(float), 5, mode="nearest"))

    def variance_within(level):
        return sum(c.size * c.var() for c in (smooth[smooth <= level], smooth[smooth > level]))

    level = min(np.unique(smooth)[:-1], key=variance_within, default=0)
    return np.where(smooth > level, 255, 0).astype("u1")


@workload("f4", (19, 37), tolerance=1e-6)
def heat_diffusion(heat):
    for _ in range(8):
        heat = heat + 0.2 * ndimage.laplace(heat, mode="nearest")
    return heat


# ---- Divergent ----


@workload("f4", (11, 19), 2)
def mandelbrot(points):
    # Near the set's edge the count depends on every rounding, so this too works in float32.
    c_x, c_y = np.moveaxis((2.5 * points - [2, 1.25]).astype("f4"), -1, 0)
    x, y, steps = np.zeros_like(c_x), np.zeros_like(c_y), np.zeros(c_x.shape, "u2")
    for _ in range(256):
        inside = x * x + y * y <= 4
        steps += inside
        x, y = np.where(inside, [x * x - y * y + c_x, 2 * x * y + c_y], [x, y])
    return steps


@workload("u2", (211,))
def collatz(numbers):
    def steps(n):
        return 0 if n <= 1 else 1 + steps(3 * n + 1 if n % 2 else n // 2)

    return np.array([steps(n) for n in numbers.tolist()], "u2")


@workload("u2", (11, 37), tolerance=1e-6)
def materials(levels):
    t = marble = levels / 65535
    for _ in range(6):
        marble = np.sin(1 + 1.5 * marble)
    smoke = np.mean([np.exp(-k * t) for k in range(1, 9)], axis=0)
    metal = t**5.5 + 0.2 * np.tanh(4 * t)
    glass = np.arcsin(t / 1.5) * np.arctan(3 * t)
    return np.choose(levels % 4, [marble, smoke, metal, glass])
