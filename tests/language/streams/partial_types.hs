// arguments: -i 1
From -> vector3<To> filter Spread<To, From>(float[][] weights, int[] offsets = {0}) {
  work pop 1 push 1 {
    scalar<yuv16> wide = 65535;
    To first = (To)(pop() * weights[1][0] + offsets[0]);
    push(vector3<To>(first, (To)weights.height, (To)wide));
  }
}

T -> void filter Show<T> {
  work pop 1 {
    T item = pop();
    println(((doubles<T>)item / 2).z);
    println(lanes<T> + ": " + item.x + " " + item.y + " " + item.z);
  }
}

void -> int filter Seven {
  work push 1 { push(7); }
}

void -> void pipeline Top {
  add Seven;
  add Spread<uchar>({{1, 2}, {3, 4}, {5, 6}}, offsets = {100, 0});
  add Show;
}
