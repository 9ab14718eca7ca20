// arguments: -i 1
// A mirrored view is good at any distance, also of one element.
void->void filter Main(int reach = 7, int far = 2147483647) {
  work {
    int[4] a = {10, 20, 30, 40};
    auto view = mirrored(a);
    for (int i = -reach; i < 4 + reach; i++) print(view[i] + " ");
    println(view.length);
    println(view[far] + " " + view[-far - 1]);
    int[1] one = {7};
    auto single = mirrored(one);
    println(single[-reach] + " " + single[0] + " " + single[far]);
  }
}
