// Each of these is built as a library of its own, with --top.

// Turns a picture on its side, so its sizes change.
ushort3[][] -> ushort[][] filter Turn(int gain = 2, int3 weights = int3(1, 2, 3)) {
  work pop 1 push 1 {
    auto src = pop();
    ushort[src.width][src.height] dst;
    forall (y, x : dst) {
      auto p = src[x][y];
      dst[y][x] = (ushort)(gain * (weights.x * p.x + weights.y * p.y + weights.z * p.z));
    }
    push(dst);
  }
}

// Needs a launch's result on the host, and the frame before.
uchar[][] -> uchar[][] filter Rise {
  work pop 1 peek 2 push 1 {
    auto before = peek(0), after = peek(1);
    int total = 0;
    forall (y, x : after) total += after[y][x];
    int[4] table = {0, 1, 2, 3};
    int offset = table[total % 4];
    uchar[after.height][after.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(after[y][x] - before[y][x] + offset);
    push(dst);
    pop();
  }
}

// Has state, a required parameter whose name C++ keeps, and a fault at 13.
int -> long filter Sums(int new, int twice = 2 * new) {
  long total;
  init { total = twice; }
  work pop 2 push 1 {
    int a = pop(), b = pop();
    total += a + b;
    assert(a != 13);
    push(total);
  }
  finish push 1 { push(-total); }
}

struct Mark {
  uchar kind;
  float2 at;
}

struct Scene {
  uchar[][] picture;
  Mark mark;
  float[][] points;
}

struct Found {
  int count;
  Mark[] marks;
}

Scene -> Found filter Probe {
  work pop 1 push 1 {
    Scene scene = pop();
    Mark[scene.points.length] marks;
    for (int i = 0; i < marks.length; i++) {
      marks[i].kind = (uchar)(scene.mark.kind + scene.picture[i][i]);
      marks[i].at = scene.mark.at + float2(scene.points[i][0], scene.points[i][1]);
    }
    Found found;
    found.count = marks.length;
    found.marks = marks;
    push(found);
  }
}

void -> float filter Thirds(String label = "none") {
  int count;
  init { println(label); }
  work push 1 {
    count++;
    push((float)count / (float)input_rate());
  }
}
