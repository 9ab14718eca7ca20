"""The tone family against OpenCV and NumPy."""

from harness import Case, Family, white_of


def inverted(image):
    result = white_of(image) - image
    if image.shape[2:] == (4,):
        result[..., 3] = image[..., 3]
    return result


class Tone(Family):
    cases = (Case("Invert", inverted),)
