// Denoising of RGB video over time.
import image;

uchar3[][] -> uchar3[][] pipeline Work { add TemporalDenoise(0.8, 20); }
