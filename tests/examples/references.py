"""What the programs in programs/ mean, in NumPy. Nothing here uses hsc."""

import numpy as np

f32 = np.float32


def fma(a, b, c):
    """a * b + c in float32, rounded once.

    The product is exact in float64. The sum is rounded to odd there, which keeps the information
    that the last rounding needs.
    """
    product = np.float64(a) * np.float64(b)
    c = np.float64(c)
    total = product + c
    c_part = total - product
    lost = (product - (total - c_part)) + (c - c_part)
    even = total.view(np.int64) & 1 == 0
    neighbour = np.nextafter(total, np.copysign(np.inf, lost))
    return np.where(even & (lost != 0), neighbour, total).astype(f32)


def correlate(image, kernel, border):
    """Exact integer correlation with a kernel of odd sizes. `border` is a mode of np.pad."""
    kernel = np.asarray(kernel)
    height, width = image.shape
    wide = np.pad(image.astype(np.int32), [(size // 2,) * 2 for size in kernel.shape], border)
    total = np.zeros(image.shape, np.int32)
    for (y, x), weight in np.ndenumerate(kernel):
        total += int(weight) * wide[y : y + height, x : x + width]
    return total


def sobel(image):
    kernel = np.outer([1, 2, 1], [-1, 0, 1])
    size = abs(correlate(image, kernel, "edge")) + abs(correlate(image, kernel.T, "edge"))
    return size.clip(0, 255).astype(np.uint8)


def edges(image, level=40):
    luma = (image.astype(np.int32) @ np.int32([77, 150, 29]) + 128) // 256
    binomial = [1, 4, 6, 4, 1]
    smooth = (correlate(luma, np.outer(binomial, binomial), "edge") + 128) // 256
    return (sobel(smooth) > level).astype(np.uint8) * 255


def equalize(image):
    at_most = np.cumsum(np.bincount(image.ravel(), minlength=256))
    return (255 * at_most // image.size).astype(np.uint8)[image]


def motion(frames, rate=0.05, level=20):
    medians = [np.sort(frames[i : i + 3], axis=0)[1].astype(f32) for i in range(len(frames) - 2)]
    background = medians[0]
    masks = []
    for median in medians:
        change = median - background
        background = fma(f32(rate), change, background)
        masks.append((abs(change) > f32(level)).astype(np.uint8) * 255)
    return masks


def soften(planes):
    luma, *chroma = planes
    total = correlate(luma, np.ones((5, 5)), "reflect")  # small enough to be exact in float32
    return [np.rint(total.astype(f32) / f32(25)).astype(np.uint8), *chroma]


def fir(signal, weights):
    """Adds the taps in order, each with one rounding."""
    count = max(len(signal) - len(weights) + 1, 0)
    total = np.zeros(count, f32)
    for k, weight in enumerate(weights):
        total = fma(weight, signal[k : k + count], total)
    return total


def window(taps, frequency):
    """The angles are rounded as the program rounds them; the cosines are exact to float32."""
    k = np.arange(taps, dtype=f32)
    turn = f32(2) * f32(np.pi)
    carrier = np.cos(np.float64(turn * f32(frequency) * k)).astype(f32)
    taper = np.cos(np.float64(turn * (k + f32(0.5)) / f32(taps))).astype(f32)
    return carrier * (f32(1) - taper) / f32(taps)


def bands(signal, count=8, taps=64):
    return sum(
        fir(signal, window(taps, (band + 0.5) / (2 * count))) / f32(band + 1)
        for band in range(count)
    )
