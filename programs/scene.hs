// A source with no input: it ray-traces three balls on a chequered floor, a frame a firing.
//   hsc run scene.hs -i 1 --output-format png >scene.png

float dot(float3 a, float3 b) {
  float3 product = a * b;
  return product.x + product.y + product.z;
}

float3 unit(float3 v) {
  return v / sqrt(dot(v, v));
}

// Each ball has radius 1 and rests on the floor, y = 0.
float3 centre_of(int ball) {
  return float3(2.3 * (ball - 1), 1, 6.5 - 1.2 * ball + 2 * (ball % 2));
}

// How far a ray goes before it meets a ball; negative if it never does.
float distance_to(int ball, float3 origin, float3 direction) {
  float3 offset = centre_of(ball) - origin;
  float along = dot(offset, direction);
  float half_chord_squared = 1 - dot(offset, offset) + along * along;
  return half_chord_squared < 0 ? -1 : along - sqrt(half_chord_squared);
}

float3 floor_colour(float3 point, float3 sun) {
  int square = (int)floor(point.x) + (int)floor(point.z);
  float3 colour = square % 2 == 0 ? float3(0.9, 0.88, 0.8) : float3(0.45, 0.42, 0.4);
  for (int ball = 0; ball < 3; ball++)
    if (distance_to(ball, point, sun) > 0) return 0.5 * colour;
  return colour;
}

float3 trace(float3 origin, float3 direction) {
  float3 sun = unit(float3(-0.5, 1, -0.4));
  float3 colour = float3(0.6, 0.78, 0.95) - 0.5 * direction.y;
  float nearest = 22;
  if (direction.y < 0 && -origin.y / direction.y < nearest) {
    nearest = -origin.y / direction.y;
    colour = floor_colour(origin + nearest * direction, sun);
  }
  for (int ball = 0; ball < 3; ball++) {
    float distance = distance_to(ball, origin, direction);
    if (distance > 0 && distance < nearest) {
      nearest = distance;
      float3 normal = origin + distance * direction - centre_of(ball);
      float3 paint = float3(ball == 0 ? 0.9 : 0.1, ball == 1 ? 0.6 : 0.15, ball == 2 ? 0.9 : 0.1);
      float glint = max(dot(normal, unit(sun - direction)), 0);
      colour = paint * (0.3 + 0.7 * max(dot(normal, sun), 0)) + pow(glint, 200);
    }
  }
  return colour;
}

void -> uchar3[][] filter Scene(int width = 960, int height = 540) {
  work push 1 {
    uchar3[height][width] dst;
    forall (y, x : dst) {
      float3 ray = float3(x - 0.5 * width, 0.3 * height - y, 0.8 * width);
      dst[y][x] = saturate<uchar3>(255 * trace(float3(0, 2.4, -1), unit(ray)));
    }
    push(dst);
  }
}
