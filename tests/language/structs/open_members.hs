// arguments: -i 3
// An open member starts empty, and travels inside its struct.
struct Packet {
  int number;
  short[] data;
}

void->int filter Count(int first = 0) {
  int next = first;
  work push 1 { push(next++); }
}

void->void pipeline Main {
  add Count;
  add int->Packet filter {
    work pop 1 push 1 {
      Packet packet;
      packet.number = pop();
      short[2 * packet.number] data;
      forall (i : data) data[i] = (short)(i * i);
      if (packet.number > 0) packet.data = data;
      push(packet);
    }
  }
  add Packet->void filter {
    work pop 1 {
      auto packet = pop();
      int sum = 0;
      forall (i : packet.data) sum += packet.data[i];
      println(packet.number + " " + packet.data.length + " " + sum);
    }
  }
}
