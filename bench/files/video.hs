// The workloads that ffmpeg has filters for, on the planes of a video. `--top` chooses one.
import image;

// ffmpeg's Sobel is the gradient's Euclidean length.
uchar[][] -> uchar[][] filter Slope {
  work pop 1 push 1 {
    auto s = clamped(pop());
    uchar[s.height][s.width] dst;
    forall (y, x : dst) {
      int gx = s[y-1][x+1] + 2 * s[y][x+1] + s[y+1][x+1]
             - s[y-1][x-1] - 2 * s[y][x-1] - s[y+1][x-1];
      int gy = s[y+1][x-1] + 2 * s[y+1][x] + s[y+1][x+1]
             - s[y-1][x-1] - 2 * s[y-1][x] - s[y-1][x+1];
      dst[y][x] = (uchar)min(sqrt((float)(gx * gx + gy * gy)), 255);
    }
    push(dst);
  }
}

yuv -> yuv pipeline sobel { add SplitPlanes; add Slope; add MergePlanes; }
yuv -> yuv pipeline median { add SplitPlanes; add Median(1); add MergePlanes; }
yuv -> yuv pipeline box { add SplitPlanes; add Box(8); add MergePlanes; }
yuv -> yuv pipeline recursive { add SplitPlanes; add RecursiveGaussian(10); add MergePlanes; }
yuv -> yuv pipeline gaussian { add SplitPlanes; add Gaussian(1.5); add MergePlanes; }
yuv -> yuv pipeline nl_means { add SplitPlanes; add NlMeans(10, 3, 3); add MergePlanes; }

// The steps of edges.hs, on the luma alone and with the gradient above.
uchar[][] -> uchar[][] pipeline edges { add Gaussian(1); add Slope; add Threshold(40); }

// The chroma passes by.
yuv -> yuv pipeline unsharp {
  add SplitPlanes;
  add splitjoin {
    split roundrobin(1, 2);
    add Unsharp(1, 1.5);
    add Identity<uchar[][]>;
    join roundrobin(1, 2);
  }
  add MergePlanes;
}

yuv -> yuv pipeline lanczos(int width = 1280) {
  add SplitPlanes;
  add splitjoin {
    split roundrobin(1, 2);
    add Resize(width, 0, LANCZOS);
    add Resize(width / 2, 0, LANCZOS);
    join roundrobin(1, 2);
  }
  add MergePlanes;
}
