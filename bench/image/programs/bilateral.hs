// Edge-keeping smoothing of RGB, over a disc of radius 3.
import image;

uchar3[][] -> uchar3[][] pipeline Work { add Bilateral(2, 25); }
