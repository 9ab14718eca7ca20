// The mean of 17 by 17 RGBA pixels.
import image;

uchar4[][] -> uchar4[][] pipeline Work { add Box(8); }
