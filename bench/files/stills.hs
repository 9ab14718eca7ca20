// The workloads that libvips has operations for, on RGB. `--top` chooses one.
import image;

uchar3[][] -> uchar3[][] pipeline copy { add Identity<uchar3[][]>; }
uchar3[][] -> uchar3[][] pipeline sobel { add Sobel; }
uchar3[][] -> uchar3[][] pipeline median { add Median(1); }
uchar3[][] -> uchar3[][] pipeline box { add Box(8); }
uchar3[][] -> uchar3[][] pipeline recursive { add RecursiveGaussian(10); }
uchar3[][] -> uchar3[][] pipeline gaussian { add Gaussian(1.5); }
uchar3[][] -> uchar3[][] pipeline unsharp { add Unsharp(1, 1.5); }
uchar3[][] -> uchar3[][] pipeline equalise { add Equalize; }
uchar3[][] -> uchar3[][] pipeline lanczos(int width = 1280) { add Resize(width, 0, LANCZOS); }
