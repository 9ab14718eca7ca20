int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

int -> int filter Forbidden {
  void emit(int value) push 1 { push(value); }

  int find(int[] values) {
    forall (i : values) if (values[i] == 0) return i;
    return -1;
  }

  work pop 4 push 8 {
    int[4] a;
    forall (i : a) a[i] = pop();
    forall (i : a) push(a[i]);
    forall (i : a) emit(a[i]);
    forall (i : a) println(i);
    forall (i : a) a[i] = depth(i);
    forall (i : a) if (a[i] == find(a)) break;
  }
}
