// Foralls inside serial loops: a count from an option, and one that runs until nothing changes.
// input: uchar image
// output: pam
// arguments: --steps 5
// arguments: --steps 0

uchar[][] -> uchar[][] filter Diffuse(int steps) {
  work pop 1 push 1 {
    auto image = pop();
    for (int step = 0; step < steps; step++) {
      auto old = clamped(image);
      uchar[image.height][image.width] next;
      forall (y, x : next)
        next[y][x] = (uchar)((old[y-1][x] + old[y+1][x] + old[y][x-1] + old[y][x+1] + step) / 4);
      image = next;
    }
    push(image);
  }
}

uchar[][] -> uchar[][] filter LimitSlope {
  work pop 1 push 1 {
    auto image = pop();
    int changed;
    do {
      changed = 0;
      auto old = padded(image, 255);
      forall (y, x : image) {
        int lowest = min(min(old[y-1][x], old[y+1][x]), min(old[y][x-1], old[y][x+1]));
        if (old[y][x] > lowest + 30) {
          image[y][x] = (uchar)(lowest + 30);
          changed += 1;
        }
      }
    } while (changed > 0);
    push(image);
  }
}

uchar[][] -> uchar[][] splitjoin Iterated(int steps = 1) {
  split duplicate;
  add Diffuse(steps);
  add LimitSlope;
  join roundrobin;
}
