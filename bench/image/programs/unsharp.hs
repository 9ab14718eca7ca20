// Sharpening of RGB, with a blur of 7 taps each way.
import image;

uchar3[][] -> uchar3[][] pipeline Work { add Unsharp(1, 1.5); }
