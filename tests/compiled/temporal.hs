// Peeks at frames in a loop inside a forall, after a stencil, and a window that moves by two.
// input: uchar video
// output: pam

uchar[][] -> uchar[][] filter Emboss {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = saturate<uchar>(128 + src[y + 1][x + 1] - src[y - 1][x - 1]);
    push(dst);
  }
}

uchar[][] -> ushort[][] filter WeightedFrames(int frames) {
  work peek frames pop 1 push 1 {
    ushort[peek(0).height][peek(0).width] dst;
    forall (y, x : dst) {
      int sum = 0;
      for (int t = 0; t < frames; t++) sum += (t + 1) * peek(t)[y][x];
      dst[y][x] = (ushort)sum;
    }
    push(dst);
    pop();
  }
}

ushort[][] -> ushort[][] filter Trails {
  work peek 3 pop 2 push 1 {
    auto result = peek(0);
    for (int t = 1; t < 3; t++) {
      auto later = clamped(peek(t));
      forall (y, x : result) result[y][x] += later[y - t][x + t];
    }
    push(result);
    pop();
    pop();
  }
}

uchar[][] -> ushort[][] pipeline Temporal {
  add Emboss;
  add WeightedFrames(4);
  add Trails;
}
