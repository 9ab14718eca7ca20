// Swings damped pendulums for two seconds, in 200 steps of the semi-implicit Euler method.
// An element is a pendulum's angle and angular speed.
// Sizes: 16..160000

float2[] -> float2[] filter Pendulum {
  float gravity = 9.81;  // over the length
  float damping = 0.1;
  float interval = 0.01;

  work pop 1 push 1 {
    auto start = pop();
    float2[start.length] end;
    forall (i : end) {
      float angle = start[i].x, speed = start[i].y;
      for (int step = 0; step < 200; step++) {
        speed -= interval * (gravity * sin(angle) + damping * speed);
        angle += interval * speed;
      }
      end[i] = float2(angle, speed);
    }
    push(end);
  }
}
