// A blur of RGB with 11 taps each way.
import image;

uchar3[][] -> uchar3[][] pipeline Work { add Gaussian(1.5); }
