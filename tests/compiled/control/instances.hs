// arguments: --input-rate 8000
// arguments: --input-rate 44100 --step 5 --label '$0 "%s" #1 ??/'
static { float RATE; init { RATE = input_rate(); } }

int->int filter Ring(int length, int factor, float weight, String name) {
  int[length] ring;
  int[3] taps = {factor, 2, length};
  int at;
  float level = weight / RATE;
  work pop 1 push 1 {
    ring[at] = pop() * taps[at % 3];
    at = (at + 1) % length;
    level = level * 0.5 + weight;
    push(ring[at] / factor + (int)(level * 1000));
    if (ring[at] % 64 == 1) println(name + " $0 ^1 " + level);
  }
}

int->void pipeline Instances(String folder, int step = 2, String label = "plain") {
  String names = "";
  for (int k = 0; k < 3; k++) names += (k == 1 ? label : "@" + k) + ",";
  println("names " + names + step * 0.5 + (step > 2));
  add splitjoin {
    split duplicate;
    for (int k = 0; k < 40; k++) add Ring(5, k + 1, 0.25 * k, "fixed" + k);
    for (int k = 0; k < 30; k++) add Ring(2 + k % 2, k * step + 1, input_rate() / (k + 1), "late" + k);
    add Ring(step + 1, 3, 1.0, "given " + label);
    join roundrobin;
  }
  add FileWriter<int>(folder + "/all.raw");
}
