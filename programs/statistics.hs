// A line of numbers about the brightness of each frame, for a spreadsheet or a plot.
//   hsc run statistics.hs clip.mp4 clip.csv

// The columns, in order. Levels are from 0 to 255.
struct Row {
  int frame;
  int least;
  int median;  // the lower of the middle two, if they differ
  int greatest;
  float mean;
  float deviation;
  float entropy;  // in bits a pixel
}

uchar[][] -> int[256] filter CountLevels {
  work pop 1 push 1 {
    auto src = pop();
    int[256] count;
    forall (y, x : src) count[src[y][x]] += 1;
    push(count);
  }
}

// The level of the pixel that has `rank` others before it, from dark to bright.
int level_at(int[256] count, int rank) {
  int level = 0;
  for (int seen = count[0]; seen <= rank; seen += count[level]) level++;
  return level;
}

int[256] -> Row filter Summarise {
  work pop 1 push 1 {
    auto count = pop();
    int pixels = 0;
    double sum = 0;
    for (int level = 0; level < 256; level++) {
      pixels += count[level];
      sum += (double)count[level] * level;
    }
    double mean = sum / pixels, variance = 0, entropy = 0;
    for (int level = 0; level < 256; level++) {
      double share = (double)count[level] / pixels;
      variance += share * (level - mean) * (level - mean);
      if (share > 0) entropy -= share * log2(share);
    }
    Row row;
    row.frame = iter();
    row.least = level_at(count, 0);
    row.median = level_at(count, (pixels - 1) / 2);
    row.greatest = level_at(count, pixels - 1);
    row.mean = (float)mean;
    row.deviation = (float)sqrt(variance);
    row.entropy = (float)entropy;
    push(row);
  }
}

uchar[][] -> Row pipeline Statistics {
  add CountLevels;
  add Summarise;
}
