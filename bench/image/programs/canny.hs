// Edges of grey frames, with full hysteresis.
import image;

uchar[][] -> uchar[][] pipeline Work { add Canny(50, 150); }
