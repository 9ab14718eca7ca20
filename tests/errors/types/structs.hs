struct Node { int value; Node next; }
struct Twice { int a; float a; }
struct Started { int a = 1; }
struct Point { float row; float column; }

void use(Point p) {
  p.colum = 1;
  p = Point(1, 2);
  int Point = 0;
}
