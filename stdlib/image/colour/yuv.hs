// Between RGB and the planes of video.

// The values of a `standard` parameter.
static {
  int BT601 = 601;
  int BT709 = 709;
  int BT2020 = 2020;
}

// How a standard and a range code colours as samples. RGB runs from 0 to 1 here.
struct YuvCoding_ {
  float3 share;  // of red, green and blue in luma
  float black;   // the luma sample of black
  float neutral; // the chroma sample of grey
  float y_gain;  // samples for each unit of luma
  float u_gain;  // of blue minus luma
  float v_gain;  // of red minus luma
}

YuvCoding_ yuv_coding_<Sample>(int standard, boolean full_range) {
  assert(standard == BT601 || standard == BT709 || standard == BT2020,
         "standard must be 601, 709 or 2020");
  YuvCoding_ coding;
  coding.share = standard == BT601   ? float3(0.299, 0.587, 0.114)
                 : standard == BT709 ? float3(0.2126, 0.7152, 0.0722)
                                     : float3(0.2627, 0.678, 0.0593);
  int unit = (white<Sample> + 1) / 256;
  int swing = full_range ? white<Sample> : 224 * unit;
  coding.black = full_range ? 0 : 16 * unit;
  coding.neutral = 128 * unit;
  coding.y_gain = full_range ? white<Sample> : 219 * unit;
  coding.u_gain = swing / (2 * (1 - coding.share.b));
  coding.v_gain = swing / (2 * (1 - coding.share.r));
  return coding;
}

float yuv_weigh_(float3 weight, float3 rgb, float offset) {
  return fma(weight.r, rgb.r, fma(weight.g, rgb.g, fma(weight.b, rgb.b, offset)));
}

T[][] -> Frame filter YuvEncode_<T, Frame, Sample>(int standard, boolean full_range,
                                                   int subsampling) {
  int across = subsampling == 444 ? 1 : subsampling == 411 ? 4 : 2;
  int down = subsampling == 420 ? 2 : 1;
  float3 to_y, to_u, to_v;
  float black, neutral;

  init {
    auto coding = yuv_coding_<Sample>(standard, full_range);
    to_y = coding.share * coding.y_gain / white<T>;
    to_u = (float3(0, 0, 1) - coding.share) * coding.u_gain / (across * down * white<T>);
    to_v = (float3(1, 0, 0) - coding.share) * coding.v_gain / (across * down * white<T>);
    black = coding.black;
    neutral = coding.neutral;
  }

  work pop 1 push 1 {
    auto src = clamped(pop());
    Sample[src.height][src.width] luma;
    forall (y, x : luma)
      luma[y][x] = saturate<Sample>(yuv_weigh_(to_y, colour_triple_(src[y][x]), black));

    Sample[(src.height + down - 1) / down][(src.width + across - 1) / across] u, v;
    forall (y, x : u) {
      float3 sum;
      for (int j = 0; j < down; j++)
        for (int i = 0; i < across; i++) sum += colour_triple_(src[down * y + j][across * x + i]);
      u[y][x] = saturate<Sample>(yuv_weigh_(to_u, sum, neutral));
      v[y][x] = saturate<Sample>(yuv_weigh_(to_v, sum, neutral));
    }
    Frame frame;
    frame.y = luma;
    frame.u = u;
    frame.v = v;
    push(frame);
  }
}

// How many times the luma's size was halved, rounding up, to give the chroma's.
int yuv_halvings_(int luma, int chroma) {
  return chroma == luma ? 0 : chroma == (luma + 1) / 2 ? 1 : 2;
}

boolean yuv_is_subsampled_(int luma, int chroma) {
  return chroma == 0 || chroma == luma || chroma == (luma + 1) / 2 || chroma == (luma + 3) / 4;
}

Sample[][] yuv_widened_<Sample>(Sample[][] plane) {
  Sample[plane.height][2 * plane.width] wide;
  forall (y, x : plane) {
    wide[y][2 * x] = plane[y][x];
    wide[y][2 * x + 1] = plane[y][x];
  }
  return wide;
}

Frame -> Pixel[][] filter YuvDecode_<Frame, Pixel>(int standard, boolean full_range) {
  float3 from_u, from_v;
  float from_y, black;
  scalar<Pixel> neutral;

  init {
    auto coding = yuv_coding_<scalar<Pixel>>(standard, full_range);
    from_y = white<Pixel> / coding.y_gain;
    from_u = float3(0, -coding.share.b / coding.share.g, 1) * white<Pixel> / coding.u_gain;
    from_v = float3(1, -coding.share.r / coding.share.g, 0) * white<Pixel> / coding.v_gain;
    black = coding.black;
    neutral = (scalar<Pixel>)coding.neutral;
  }

  work pop 1 push 1 {
    auto frame = pop();
    Pixel[frame.y.height][frame.y.width] dst;
    assert(frame.u.height == frame.v.height && frame.u.width == frame.v.width &&
               yuv_is_subsampled_(dst.height, frame.u.height) &&
               yuv_is_subsampled_(dst.width, frame.u.width),
           "the chroma planes must have the luma's size, or a half or a quarter, rounded up");
    int down = yuv_halvings_(dst.height, frame.u.height);
    for (int k = yuv_halvings_(dst.width, frame.u.width); k > 0; k--) {
      frame.u = yuv_widened_(frame.u);
      frame.v = yuv_widened_(frame.v);
    }
    auto u = padded(frame.u, neutral);
    auto v = padded(frame.v, neutral);
    forall (y, x : dst) {
      float luma = (frame.y[y][x] - black) * from_y;
      float blue = u[y >> down][x] - neutral, red = v[y >> down][x] - neutral;
      dst[y][x] = saturate<Pixel>(luma + from_u * blue + from_v * red);
    }
    push(dst);
  }
}

void yuv_check_subsampling_(int subsampling) {
  assert(subsampling == 444 || subsampling == 422 || subsampling == 420 || subsampling == 411,
         "subsampling must be 444, 422, 420 or 411");
}

// Turns RGB into the 8-bit planes of video.
// `standard` is 601, 709 or 2020, which are also named BT601, BT709 and BT2020. Luma runs from 16
// to 235, or under `full_range` from 0 to 255. `subsampling` is 444, 422, 420 or 411. A chroma
// sample is the mean of the pixels that it covers, where OpenCV takes the first of them. Odd sizes
// round up, and alpha is dropped. A frame does not record its standard or range, so neither does a
// file that is written from it.
// Example: RgbToYuv(709, subsampling = 411) | YuvToRgb(709)
T[][] -> yuv pipeline RgbToYuv<T>(int standard = BT601, boolean full_range = false,
                                  int subsampling = 420) {
  yuv_check_subsampling_(subsampling);
  add YuvEncode_<T, yuv, uchar>(standard, full_range, subsampling);
}

// Turns RGB into the 16-bit planes of video. The parameters are those of RgbToYuv.
// Limited range has 256 times the levels of 8 bits, so luma runs from 4096 to 60160.
T[][] -> yuv16 pipeline RgbToYuv16<T>(int standard = BT601, boolean full_range = false,
                                      int subsampling = 420) {
  yuv_check_subsampling_(subsampling);
  add YuvEncode_<T, yuv16, ushort>(standard, full_range, subsampling);
}

// Turns the 8-bit planes of video into RGB.
// `standard` and `full_range` are as for RgbToYuv. The subsampling follows from the planes' sizes,
// and chroma samples are repeated. A frame with empty chroma planes is grey.
// Example: RgbToYuv | YuvToRgb
yuv -> uchar3[][] pipeline YuvToRgb(int standard = BT601, boolean full_range = false) {
  add YuvDecode_<yuv, uchar3>(standard, full_range);
}

// Turns the 16-bit planes of video into 16-bit RGB. The parameters are those of YuvToRgb.
yuv16 -> ushort3[][] pipeline Yuv16ToRgb(int standard = BT601, boolean full_range = false) {
  add YuvDecode_<yuv16, ushort3>(standard, full_range);
}
