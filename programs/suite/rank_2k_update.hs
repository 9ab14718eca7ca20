// The symmetric rank-2k update 1.5 (A B' + B A') + 0.5 C, where A, B and C are the item's three
// lanes. If the item is not square, the result has its shorter side.
// Sizes: 12x12..320x320

float3[][] -> float[][] filter Rank2kUpdate {
  work pop 1 push 1 {
    auto m = pop();
    int order = min(m.height, m.width);
    float[order][order] updated;
    forall (i, j : updated) {
      float sum = 0;
      for (int k = 0; k < m.width; k++) sum += m[i][k].x * m[j][k].y + m[i][k].y * m[j][k].x;
      updated[i][j] = 1.5 * sum + 0.5 * m[i][j].z;
    }
    push(updated);
  }
}
