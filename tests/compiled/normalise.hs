// Float reductions whose results feed the next forall: their order shows in the last bits.
// input: float image
// output: pfm

float[][] -> float[][] filter Standardise {
  work pop 1 push 1 {
    auto src = pop();
    float sum = 0;
    forall (y, x : src) sum += src[y][x];
    float mean = sum / (src.width * src.height);

    float squares = 0;
    forall (y, x : src) squares += (src[y][x] - mean) * (src[y][x] - mean);
    float deviation = sqrt(squares / (src.width * src.height)) + 1e-6;

    float[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (src[y][x] - mean) / deviation;
    push(dst);
  }
}

float[][] -> float[][] filter Stretch {
  work pop 1 push 1 {
    auto image = pop();
    float low = 1e30;
    float high = -1e30;
    float gain = 1;
    forall (y, x : image) {
      low = min(low, image[y][x]);
      high = max(high, image[y][x]);
      gain *= 1 + image[y][x] / 1000;
    }
    if (high > low) forall (y, x : image) image[y][x] = gain * (image[y][x] - low) / (high - low);
    push(image);
  }
}

float[][] -> float[][] pipeline Normalise {
  add Standardise;
  add Stretch;
}
