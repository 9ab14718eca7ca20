// Histogram equalisation of grey frames.
import image;

uchar[][] -> uchar[][] pipeline Work { add Equalize; }
