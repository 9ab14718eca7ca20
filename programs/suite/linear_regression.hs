// The slope and intercept of the least-squares line through the item's points, from sums in double.
// Sizes: 1000..4000000

float2[] -> float2 filter LinearRegression {
  work pop 1 push 1 {
    auto points = pop();
    double sum_x, sum_y, sum_xx, sum_xy;
    forall (i : points) {
      double x = points[i].x, y = points[i].y;
      sum_x += x;
      sum_y += y;
      sum_xx += x * x;
      sum_xy += x * y;
    }
    int count = points.length;
    double spread = count * sum_xx - sum_x * sum_x;
    double slope = spread > 0 ? (count * sum_xy - sum_x * sum_y) / spread : 0;
    push(float2(slope, (sum_y - slope * sum_x) / count));
  }
}
