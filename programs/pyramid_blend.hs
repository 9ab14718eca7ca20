// Joins the left of one picture to the right of another, of the same size, with a soft seam.
// Each band of their Laplacian pyramids is mixed over a width that suits its scale, after Burt and
// Adelson. Two videos are joined frame by frame.
//   hsc run pyramid_blend.hs --right orange.png apple.png both.png

import image;

float4 with_mask(float3 colour, float mask) { return float4(colour.r, colour.g, colour.b, mask); }

// Gives left - right, and right. Pyramids are linear, so only the difference needs one. The mask
// rides in its fourth lane, and so is blurred along with it.
float3[][] -> float4[][] filter Compare(float seam) {
  work pop 2 push 2 {
    auto left = pop();
    auto right = pop();
    assert(left.width == right.width && left.height == right.height,
           "the two pictures must have the same size");
    float4[left.height][left.width] difference, base;
    forall (y, x : left) {
      float mask = x + 0.5 < seam * left.width ? 1 : 0;
      difference[y][x] = with_mask(left[y][x] - right[y][x], mask);
      base[y][x] = with_mask(right[y][x], 0);
    }
    push(difference);
    push(base);
  }
}

// Takes a level, the same without its finest band, and the result of the levels below.
float4[][] -> float4[][] filter AddBand {
  work pop 3 push 1 {
    auto level = pop();
    auto blurred = pop();
    auto below = pop();
    forall (y, x : level) level[y][x] = below[y][x] + level[y][x].a * (level[y][x] - blurred[y][x]);
    push(level);
  }
}

float4[][] -> float4[][] filter MaskAll {
  work pop 1 push 1 {
    auto level = pop();
    forall (y, x : level) level[y][x] = level[y][x].a * level[y][x];
    push(level);
  }
}

// Masks each of so many bands, and adds them up again.
float4[][] -> float4[][] pipeline MaskBands(int levels) {
  if (levels == 1) {
    add MaskAll;
  } else {
    add splitjoin {
      split duplicate;
      add Identity<float4[][]>;
      add pipeline {
        add PyrDown;
        add splitjoin {
          split duplicate;
          add Identity<float4[][]>;
          add MaskBands(levels - 1);
          join roundrobin;
        }
        add PyrUp;
      }
      join roundrobin(1, 2);
    }
    add AddBand;
  }
}

float4[][] -> uchar3[][] filter AddRight {
  work pop 2 push 1 {
    auto change = pop();
    auto right = pop();
    uchar3[right.height][right.width] dst;
    forall (y, x : dst) {
      float4 sum = right[y][x] + change[y][x];
      dst[y][x] = saturate<uchar3>(255 * float3(sum.r, sum.g, sum.b));
    }
    push(dst);
  }
}

// `seam` is where the pictures meet, as a share of the width. `-D levels=N` sets the depth.
float3[][] -> uchar3[][] pipeline PyramidBlend(String right, float seam = 0.5, int levels = 6) {
  assert(seam >= 0 && seam <= 1, "seam must be from 0 to 1");
  assert(levels >= 1, "levels must be at least 1");
  add splitjoin {
    split roundrobin(1, 0);
    add Identity<float3[][]>;
    add FileReader<float3[][]>(right);
    join roundrobin;
  }
  add Compare(seam);
  add splitjoin {
    split roundrobin;
    add MaskBands(levels);
    add Identity<float4[][]>;
    join roundrobin;
  }
  add AddRight;
}
