// A wide blur of RGBA, by recurrences down the columns and along the rows.
import image;

uchar4[][] -> uchar4[][] pipeline Work { add RecursiveGaussian(10); }
