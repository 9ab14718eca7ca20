// Lanczos resizing of RGB. The benchmark asks for two thirds of the input's width.
import image;

uchar3[][] -> uchar3[][] pipeline Work(int width = 1280) { add Resize(width, 0, LANCZOS); }
