// arguments: -i 1
// Each member of an array's structs has a role of its own, and lanes are elements too.
struct Cluster {
  int centre;
  int sum;
  int farthest;
  int mark;
}

void -> void filter MembersAndLanes(int count = 40) {
  work {
    Cluster[40] clusters;
    forall (k : 2) clusters[k].centre = 10 * k;
    forall (i : count) {
      clusters[i % 2].sum += i;
      clusters[i % 2].farthest = max(clusters[i % 2].farthest, i - clusters[i % 2].centre);
      clusters[i].mark = i + 1;
    }
    for (int k = 0; k < 2; k++)
      println(clusters[k].sum + " " + clusters[k].farthest + " " + clusters[k].mark);

    int4 squares;
    forall (lane : 4) squares[lane] = lane * lane + count;
    println(squares.x + " " + squares.w);

    int3[2][2] image;
    forall (y, x : image, lane : 3) image[y][x][lane] = 100 * y + 10 * x + lane;
    println(image[1][0].b + " " + image[0][1].g);
  }
}
