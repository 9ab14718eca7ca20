// Each 624 words of the item are the state of a Mersenne Twister, MT19937, and give a row of its
// next 624 numbers. Zeros fill up the last state.
// Sizes: 1248..4000000

uint temper(uint word) {
  word ^= word >> 11;
  word ^= (word << 7) & 0x9d2c5680;
  word ^= (word << 15) & 0xefc60000;
  return word ^ (word >> 18);
}

uint[] -> uint[][] filter MersenneTwister {
  work pop 1 push 1 {
    auto words = padded(pop(), 0);
    uint[(words.length - 1) / 624 + 1][624] numbers;
    forall (g : numbers.height) {
      uint[624] state;
      for (int k = 0; k < 624; k++) state[k] = words[g * 624 + k];
      for (int k = 0; k < 624; k++) {
        uint joined = (state[k] & 0x80000000) | (state[(k + 1) % 624] & 0x7fffffff);
        state[k] = state[(k + 397) % 624] ^ (joined >> 1) ^ ((joined & 1) * 0x9908b0df);
        numbers[g][k] = temper(state[k]);
      }
    }
    push(numbers);
  }
}
