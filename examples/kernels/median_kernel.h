// A 3x3 median of RGBA pixels, with clamped edges: the middle one of the greatest low, the middle
// middle and the least high of three sorted columns.
static const char MEDIAN_SOURCE[] =
    "uchar4 middle(uchar4 a, uchar4 b, uchar4 c) { return max(min(a, b), min(max(a, b), c)); }\n"
    "kernel void median(global const uchar4 *src, global uchar4 *dst, int width, int height) {\n"
    "  int x = get_global_id(0), y = get_global_id(1);\n"
    "  int above = max(y - 1, 0) * width, below = min(y + 1, height - 1) * width;\n"
    "  uchar4 low = 0, high = 255, middles[3];\n"
    "  for (int k = 0; k < 3; k++) {\n"
    "    int column = clamp(x + k - 1, 0, width - 1);\n"
    "    uchar4 a = src[above + column], b = src[y * width + column], c = src[below + column];\n"
    "    low = max(low, min(min(a, b), c));\n"
    "    high = min(high, max(max(a, b), c));\n"
    "    middles[k] = middle(a, b, c);\n"
    "  }\n"
    "  dst[y * width + x] = middle(low, middle(middles[0], middles[1], middles[2]), high);\n"
    "}\n";
