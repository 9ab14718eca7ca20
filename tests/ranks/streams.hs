import image;
import signal;

// ---- Video ----

uchar[][] -> uchar[][] filter Blend3 {
  work peek 3 pop 1 push 1 {
    auto a = pop();
    auto b = peek(0);
    auto c = peek(1);
    uchar[a.height][a.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)((a[y][x] + 2 * b[y][x] + c[y][x]) >> 2);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Stamp(int step) {
  uchar[][] previous;

  work pop 1 push 1 {
    auto frame = pop();
    auto whole = frame;
    if (iter() > 0) frame[0][1] = previous[1][1];
    previous = whole;
    frame[0][0] = (uchar)(step * iter());
    push(frame);
  }
}

uchar[][] -> uchar[][] pipeline Video(int step = 1) {
  add Blend3;
  add FrameDifference;
  add Deinterlace;
  add Stamp(step);
}

// It faults at a frame whose first luma sample is `bad`, and takes `effort` steps for each frame.
yuv -> yuv filter Planes(int bad = -1, int effort = 0) {
  work pop 1 push 1 {
    yuv frame = pop();
    assert(frame.y[0][0] != bad, "a bad frame");
    uint noise = frame.y[0][0];
    for (int k = 0; k < effort; k++) noise = noise * noise + 12345;
    frame.y[0][1] = (uchar)noise;
    push(frame);
  }
}

// ---- Signals ----

float -> float filter Echoes {
  float last, before;
  boolean is_first = true;

  work pop 1 push 1 {
    float x = pop();
    if (is_first) {
      last = x;
      is_first = false;
    }
    push(x + last / 2 + before / 4);
    before = last;
    last = x;
  }
}

float -> float filter Chopper {
  int phase = 2;

  work pop 1 push 1 {
    push(phase * pop() / 7);
    phase = (phase + 3) % 7;
  }
}

float -> float filter BlockMeans(int size) {
  work pop size push 1 {
    float sum = 0;
    for (int k = 0; k < size; k++) sum += pop();
    push(sum / size);
  }

  finish push 1 {
    assert(remaining() == 0 || peek(0) == peek(0), "a number");
    push(remaining() + iter() / 65536.0);
  }
}

float -> float pipeline Sound(float shift = 1000, float gain = 1) {
  assert(gain > 0, "gain must be positive");
  add Mixer(shift, input_rate());
  add RealPart;
  add splitjoin {
    split duplicate;
    add Delay(37);
    add pipeline {
      add LowPass(3000, input_rate(), taps = 31);
      add Echoes;
    }
    join roundrobin(2, 2);
  }
  add Resample(2, 3, lobes = 3);
  add Chopper;
  add PadEnd(5);
  add BlockMeans(3);
  add Gain(gain);
}

complex -> complex filter Differences {
  init { println("starting"); }

  work peek 2 pop 1 push 1 { push(peek(1) - pop()); }
}

bit -> bit filter Toggles {
  work peek 2 pop 1 push 1 { push(peek(1) ^ pop()); }
}

// ---- Variants, whose overlaps differ ----

int -> int filter Ramp {
  work peek 3 pop 2 push 2 {
    push(peek(0) + peek(1) + 2 * iter());
    push(peek(1) + peek(2) + 2 * iter() + 1);
    pop();
    pop();
  }
}

int -> int filter RampByOne_ {
  int count, last;

  prework pop 1 { last = pop(); }

  work pop 1 push 1 {
    int x = pop();
    push(last + x + count++);
    last = x;
  }
}

int -> int filter Blocks_(int size) {
  work pop size push size {
    for (int k = 0; k < size; k++) push(pop());
  }
}

int -> int pipeline RampInSteps implements Ramp {
  add RampByOne_;
  add Blocks_(2);
}

int -> int pipeline Ramps { add Ramp; }
