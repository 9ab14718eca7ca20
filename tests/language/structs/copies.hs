// arguments: -i 1
// Structs nest, lie in arrays, and are copied by assignment.
struct Point {
  int id;
  float[2] xy;
}

struct Shape {
  Point[2] corners;
}

void->void filter Main(int k = 1) {
  work {
    Shape a;
    a.corners[k].xy[0] = 1.5;
    a.corners[k].id = 4;
    Shape b = a;
    b.corners[k].id++;
    b.corners[0] = b.corners[k];
    b.corners[k].xy[0] = 9;
    println(a.corners[0].id + " " + a.corners[1].id + " " + a.corners[1].xy[0]);
    println(b.corners[0].id + " " + b.corners[0].xy[0] + " " + b.corners[1].xy[0]);
  }
}
