// A filter for each thing that a report can say. A comment with a colon names a line for the tests.

uchar[][] -> uchar[][] filter Lopsided(int reach = 3) {
  int[2] weight = {1, 3};
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = src[y + 1][x];
      for (int k = 0; k < reach; k++) sum += weight[k & 1] * src[y - 1 - k][x];
      dst[y][x] = (uchar)(sum / 16);
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Turn {
  work pop 1 push 1 {
    auto image = pop();
    uchar[image.width][image.height] turned;
    forall (y, x : turned) turned[y][x] = image[x][y]; // :turn
    push(turned);
  }
}

uchar[][] -> uchar[][] filter Collatz {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int n = src[y][x] + 1, steps = 0;
      while (n != 1) { // :collatz
        n = (n & 1) == 0 ? n / 2 : 3 * n + 1;
        steps++;
      }
      dst[y][x] = (uchar)steps;
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Diffuse {
  work pop 1 push 1 {
    auto image = pop();
    int error = 0;
    for (int y = 0; y < image.height; y++) // :diffuse
      for (int x = 0; x < image.width; x++) {
        error += image[y][x];
        image[y][x] = (uchar)(error / 97 * 97);
        error %= 97;
      }
    push(image);
  }
}

uchar[][] -> uchar[][] filter Roomy {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y : dst) {
      int[8192] seen; // :roomy
      for (int x = 0; x < src.width; x++) dst[y][x] = (uchar)seen[31 * src[y][x]]++;
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline Images {
  add Lopsided(3);
  add Turn;
  add Collatz;
  add Diffuse;
  add Roomy;
}

float -> float filter Taps {
  work peek 5 pop 2 push 1 { push(peek(4) - pop() + pop()); }
}

float -> float filter Leak {
  float level; // :leak
  work pop 1 push 1 {
    level = 0.9 * level + pop();
    push(level);
  }
}

float -> float filter Gate {
  work pop 1 push * { // :gate
    float x = pop();
    if (x > 0.5) push(x);
  }
}

float -> float pipeline Samples {
  add Taps;
  add Leak;
  add feedbackloop { // :loop
    join roundrobin(1, 1);
    body Taps2;
    loop Identity<float>;
    split duplicate;
    enqueue(0);
  }
  add splitjoin {
    split roundrobin(1, 0);
    add Gate;
    add Leak;
    join roundrobin(1, 0);
  }
}

float -> float filter Taps2 {
  work pop 2 push 1 { push(0.5 * (pop() + pop())); }
}

// Zeros in place of its kernel's result would make it divide by zero.
uchar[][] -> uchar[][] filter Steered {
  work pop 1 push 1 {
    auto src = pop();
    int count = 0;
    forall (y, x : src) count += 1 + (src[y][x] & 1);
    int gain = 3 * src.height * src.width / count;
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(gain * src[y][x]);
    push(dst);
  }
}
