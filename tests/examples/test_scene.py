"""scene.hs, which draws the picture of `make demo`."""

import unittest

import support


class Scene(unittest.TestCase):
    def test_draws_the_same_three_balls_everywhere(self):
        source = support.PROGRAMS / "scene.hs"
        arguments = ["-i", "1", "--width", "131", "--height", "73", "--output-format", "ppm"]
        [image] = support.decode_pnm(support.interpret(source, *arguments).stdout)
        self.assertEqual(image.shape, (73, 131, 3))
        # Where the centres of the red, green and blue balls project to.
        centres = [(41, 33), (39, 65), (51, 113)]
        self.assertEqual([image[centre].argmax() for centre in centres], [0, 1, 2])
        for placement in ((), support.THREE_WAYS):
            output = support.run(support.build(source), *placement, *arguments).stdout
            support.assert_same_frames(support.decode_pnm(output), [image])
