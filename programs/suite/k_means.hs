// The assignment step of k-means clustering: the nearest of 32 random centres to each point.
// Sizes: 400..2000000

float4[] -> uchar[] filter KMeans {
  float4[32] centres;

  init {
    for (int c = 0; c < centres.length; c++) {
      centres[c] = float4(random(), random(), random(), random());
    }
  }

  work pop 1 push 1 {
    auto points = pop();
    uchar[points.length] cluster;
    forall (i : cluster) {
      float least = 1e30;
      int nearest = 0;
      for (int c = 0; c < centres.length; c++) {
        float4 apart = points[i] - centres[c];
        float4 squares = apart * apart;
        float distance = squares.x + squares.y + squares.z + squares.w;
        if (distance < least) {
          least = distance;
          nearest = c;
        }
      }
      cluster[i] = (uchar)nearest;
    }
    push(cluster);
  }
}
