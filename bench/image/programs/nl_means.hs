// Non-local means of grey frames: 7 by 7 patches, searched over 7 by 7 pixels.
import image;

uchar[][] -> uchar[][] pipeline Work { add NlMeans(10, 3, 3); }
