// The median of 3 by 3 RGBA pixels.
import image;

uchar4[][] -> uchar4[][] pipeline Work { add Median(1); }
