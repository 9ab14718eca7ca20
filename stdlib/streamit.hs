// What StreamIt's own library offers besides the math functions. It is loaded with any .str file.

// From Java's Math class.
float signum(float x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
float copySign(float x, float sign) {
  return from_bits((bits(x) & 0x7FFFFFFF) | (bits(sign) & 0x80000000));
}
float toRadians(float degrees) { return (float)((double)degrees * pi / 180); }
float toDegrees(float radians) { return (float)((double)radians * 180 / pi); }

// Near 0, the first terms of the series say more than the double would.
float expm1(float x) { return abs(x) < 1e-5 ? x + x * x / 2 : (float)(exp((double)x) - 1); }
float log1p(float x) { return abs(x) < 1e-5 ? x - x * x / 2 : (float)log(1 + (double)x); }

// What is left of x by the nearest multiple of y, or by the even one of two.
float IEEEremainder(float x, float y) {
  double left = fmod((double)x, 2 * (double)y);
  double multiple = rint(left / y);
  return (float)(multiple == 0 ? left : left - multiple * y);
}

// A hint to StreamIt's scheduler, which results do not depend on.
void contextSwitch() {}

void assign_first_<T>(T[] target, T[] values) {
  for (int i = 0; i < values.length; i++) target[i] = values[i];
}

void print_complex_(complex z) {
  print(z.real);
  print((bits(z.imag) >> 31) == 0 ? "+" : "-");
  print(abs(z.imag) + "i");
}

helper StreamItVectorLib {
  float2 add2(float2 a, float2 b) { return a + b; }
  float3 add3(float3 a, float3 b) { return a + b; }
  float4 add4(float4 a, float4 b) { return a + b; }

  float2 sub2(float2 a, float2 b) { return a - b; }
  float3 sub3(float3 a, float3 b) { return a - b; }
  float4 sub4(float4 a, float4 b) { return a - b; }

  float2 mul2(float2 a, float2 b) { return a * b; }
  float3 mul3(float3 a, float3 b) { return a * b; }
  float4 mul4(float4 a, float4 b) { return a * b; }

  float2 div2(float2 a, float2 b) { return a / b; }
  float3 div3(float3 a, float3 b) { return a / b; }
  float4 div4(float4 a, float4 b) { return a / b; }

  float2 addScalar2(float2 a, float s) { return a + s; }
  float3 addScalar3(float3 a, float s) { return a + s; }
  float4 addScalar4(float4 a, float s) { return a + s; }

  float2 subScalar2(float2 a, float s) { return a - s; }
  float3 subScalar3(float3 a, float s) { return a - s; }
  float4 subScalar4(float4 a, float s) { return a - s; }

  float2 scale2(float2 a, float s) { return a * s; }
  float3 scale3(float3 a, float s) { return a * s; }
  float4 scale4(float4 a, float s) { return a * s; }

  float2 scaleInv2(float2 a, float s) { return a / s; }
  float3 scaleInv3(float3 a, float s) { return a / s; }
  float4 scaleInv4(float4 a, float s) { return a / s; }

  float2 neg2(float2 a) { return -a; }
  float3 neg3(float3 a) { return -a; }
  float4 neg4(float4 a) { return -a; }

  float2 floor2(float2 a) { return floor(a); }
  float3 floor3(float3 a) { return floor(a); }
  float4 floor4(float4 a) { return floor(a); }

  float2 min2(float2 a, float2 b) { return min(a, b); }
  float3 min3(float3 a, float3 b) { return min(a, b); }

  float2 max2(float2 a, float2 b) { return max(a, b); }
  float3 max3(float3 a, float3 b) { return max(a, b); }

  float dot2(float2 a, float2 b) { return (a.x * b.x) + (a.y * b.y); }
  float dot3(float3 a, float3 b) { return dot2(float2(a.x, a.y), float2(b.x, b.y)) + (a.z * b.z); }
  float dot4(float4 a, float4 b) {
    return dot3(float3(a.x, a.y, a.z), float3(b.x, b.y, b.z)) + (a.w * b.w);
  }

  float2 normalize2(float2 a) { return a / sqrt(dot2(a, a)); }
  float3 normalize3(float3 a) { return a / sqrt(dot3(a, a)); }
  float4 normalize4(float4 a) { return a / sqrt(dot4(a, a)); }

  float sqrtDist2(float2 a, float2 b) { return sqrt(dot2(a - b, a - b)); }
  float sqrtDist3(float3 a, float3 b) { return sqrt(dot3(a - b, a - b)); }
  float sqrtDist4(float4 a, float4 b) { return sqrt(dot4(a - b, a - b)); }

  float3 cross3(float3 a, float3 b) {
    return float3(a.y, a.z, a.x) * float3(b.z, b.x, b.y) -
           float3(a.z, a.x, a.y) * float3(b.y, b.z, b.x);
  }

  boolean greaterThan3(float3 a, float3 b) { return any(a > b); }
  boolean lessThan3(float3 a, float3 b) { return any(a < b); }
  boolean equals3(float3 a, float3 b) { return all(a == b); }
}
