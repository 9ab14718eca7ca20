// The sum of two vectors, which arrive side by side in the lanes of the item.
// Sizes: 4000..4000000

float2[] -> float[] filter VectorAdd {
  work pop 1 push 1 {
    auto pairs = pop();
    float[pairs.length] sum;
    forall (i : sum) sum[i] = pairs[i].x + pairs[i].y;
    push(sum);
  }
}
