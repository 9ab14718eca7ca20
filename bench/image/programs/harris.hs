// The corner response of grey frames.
import image;

uchar[][] -> float[][] pipeline Work { add Harris(3, 0.04); }
