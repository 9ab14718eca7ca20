// Rays leave the origin through the item's points on the plane z = 1. Each gives the depth of the
// first of 64 random triangles that it hits, or 100, by the test of Moller and Trumbore.
// Sizes: 4x4..704x704

float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

float3 cross(float3 a, float3 b) {
  return float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

float2[][] -> float[][] filter RayTriangle {
  float3[64] corner, first_edge, second_edge;

  init {
    for (int t = 0; t < corner.length; t++) {
      corner[t] = float3(2 * random(), 2 * random(), 2 + random());
      first_edge[t] = float3(random(), random(), random()) - 0.5;
      second_edge[t] = float3(random(), random(), random()) - 0.5;
    }
  }

  work pop 1 push 1 {
    auto targets = pop();
    float[targets.height][targets.width] depth;
    forall (y, x : depth) {
      float3 ray = float3(targets[y][x].x, targets[y][x].y, 1);
      float nearest = 100;
      for (int t = 0; t < corner.length; t++) {
        float3 p = cross(ray, second_edge[t]);
        float determinant = dot(first_edge[t], p);
        if (abs(determinant) < 1e-7) continue;
        float u = dot(-corner[t], p) / determinant;
        if (u < 0 || u > 1) continue;
        float3 q = cross(-corner[t], first_edge[t]);
        float v = dot(ray, q) / determinant;
        if (v < 0 || u + v > 1) continue;
        float distance = dot(second_edge[t], q) / determinant;
        if (distance > 0) nearest = min(distance, nearest);
      }
      depth[y][x] = nearest;
    }
    push(depth);
  }
}
