int -> int filter Listen {
  handler ping() {}
  work pop 1 push 1 { push(pop()); }
}
int -> int filter Speak(portal<Listen> target, int latency) {
  work pop 1 push 1 { target.ping() [latency : latency]; push(pop()); }
}

int -> int pipeline Main {
  portal<Listen> early;
  portal<Listen> beside;
  portal<Listen> beyond;
  add Listen to early;
  add Speak(early, -1);
  add splitjoin { split duplicate; add Speak(beside, 0); add Listen to beside; join roundrobin; }
  add Speak(beyond, 0);
  add int -> int filter { work pop 1 push * { push(pop()); } }
  add Listen to beyond;
}
