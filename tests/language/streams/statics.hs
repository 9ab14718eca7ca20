// arguments: -i 1
// Statics are set before the graph is built, and may decide rates and sizes.
static {
  int N = 3;
  int[N] cubes;
  init {
    for (int i = 0; i < N; i++) cubes[i] = (i + 1) * (i + 1) * (i + 1);
  }
}

T->void filter Show<T> {
  work pop 1 { println(pop()); }
}

void->void pipeline Main {
  add void->int filter {
    work push N {
      for (int i = 0; i < N; i++) push(cubes[i]);
    }
  }
  add Show;
}
