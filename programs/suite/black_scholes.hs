// The Black-Scholes prices of a European call and put. The lanes of an element, from 0 to 1, choose
// the share's price (5 to 30), the strike (1 to 100) and the years left (0.25 to 10).
// Sizes: 500..2500000

// The normal distribution function, by formula 26.2.17 of Abramowitz and Stegun.
float normal_below(float d) {
  float t = 1 / (1 + 0.2316419 * abs(d));
  float series = 0.31938153 + t * (-0.356563782 + t * (1.781477937
               + t * (-1.821255978 + t * 1.330274429)));
  float tail = 0.39894228 * exp(-d * d / 2) * t * series;
  return d > 0 ? 1 - tail : tail;
}

float3[] -> float2[] filter BlackScholes {
  float rate = 0.02;
  float volatility = 0.3;

  work pop 1 push 1 {
    auto options = pop();
    float2[options.length] prices;
    forall (i : prices) {
      float share = 5 + 25 * options[i].x;
      float strike = 1 + 99 * options[i].y;
      float years = 0.25 + 9.75 * options[i].z;
      float spread = volatility * sqrt(years);
      float d = (log(share / strike) + rate * years) / spread + spread / 2;
      float discounted = strike * exp(-rate * years);
      float call = share * normal_below(d) - discounted * normal_below(d - spread);
      prices[i] = float2(call, call - share + discounted);
    }
    push(prices);
  }
}
