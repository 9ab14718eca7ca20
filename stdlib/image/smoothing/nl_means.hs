import "planes.hs";

// Removes noise by non-local means, which favour pixels whose surroundings look alike. Each pixel
// within `search_radius` (0 to 50) weighs exp(-d / strength^2), where d is the mean squared
// difference of the two patches of `patch_radius` (0 to 10). `strength` is above 0, in the pixel's
// units; start near the noise's standard deviation. As in OpenCV's fastNlMeansDenoising, weights
// under 0.001 count as 0, but here d is not rounded. The cost grows with the area searched.
// Example: NlMeans(15)
T[][] -> T[][] filter NlMeans<T>(float strength = white<T> * 10.0 / 255, int patch_radius = 3,
                                 int search_radius = 10) {
  init {
    assert(strength > 0, "strength must be above 0");
    assert(patch_radius >= 0 && patch_radius <= 10, "patch_radius must be from 0 to 10");
    assert(search_radius >= 0 && search_radius <= 50, "search_radius must be from 0 to 50");
  }

  work pop 1 push 1 {
    auto image = pop();
    int margin = search_radius + patch_radius;
    auto src = planes_padded_(image, margin);
    int side = 2 * patch_radius + 1;
    float rate = min(1 / (strength * strength * side * side * lanes<T>), 1e30);
    float[image.height][lanes<T> + 1][image.width] sums; // each lane's, and then the weights'

    for (int j = 0; j <= 2 * search_radius; j++) {
      for (int i = 0; i <= 2 * search_radius; i++) {
        float[image.height + side - 1][image.width + side - 1] squares;
        forall (y, x : squares) {
          floats<T> own = planes_pixel_<T>(src, y + search_radius, x + search_radius);
          floats<T> difference = own - planes_pixel_<T>(src, y + j, x + i);
          squares[y][x] = planes_total_(difference * difference);
        }

        float[image.height][squares.width] columns;
        forall (y, x : columns) {
          float sum;
          for (int k = 0; k < side; k++) sum += squares[y + k][x];
          columns[y][x] = sum;
        }

        forall (y, x : image) {
          float distance;
          for (int k = 0; k < side; k++) distance += columns[y][x + k];
          float weight = exp(-min(distance * rate, 8));
          if (weight < 0.001) weight = 0;
          int row = (y + patch_radius + j) * lanes<T>;
          for (int c = 0; c < lanes<T>; c++)
            sums[y][c][x] += weight * src[row + c][x + patch_radius + i];
          sums[y][lanes<T>][x] += weight;
        }
      }
    }

    scalar<T>[image.height * lanes<T>][image.width] dst;
    forall (row, x : dst) {
      int y = row / lanes<T>;
      dst[row][x] = saturate<scalar<T>>(sums[y][row % lanes<T>][x] / sums[y][lanes<T>][x]);
    }
    push(planes_merged_<T>(dst));
  }
}
