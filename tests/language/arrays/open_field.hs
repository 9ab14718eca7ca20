// arguments: -i 3
// An open field starts empty, and assigning a whole array resizes it.
void->void filter Main {
  int[] history;

  work {
    println(history.length);
    int[history.length + 1] longer;
    forall (i : history) longer[i] = history[i];
    longer[history.length] = 10 * history.length + 5;
    history = longer;
    println(history[0] + history[history.length - 1]);
  }
}
