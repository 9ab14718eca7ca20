// The vertices of a mesh that 16 crossing sine waves lift. The item gives each vertex's phase.
// Sizes: 4x4..1200x1200

float[][] -> float4[][] filter SineWave {
  work pop 1 push 1 {
    auto phase = pop();
    float4[phase.height][phase.width] vertices;
    forall (y, x : vertices) {
      float u = 2.0 * x / phase.width - 1;
      float v = 2.0 * y / phase.height - 1;
      float lift = 0;
      for (int k = 1; k <= 16; k++) {
        lift += sin(k * u + phase[y][x]) * cos(k * v + phase[y][x]) / k;
      }
      vertices[y][x] = float4(u, lift, v, 1);
    }
    push(vertices);
  }
}
