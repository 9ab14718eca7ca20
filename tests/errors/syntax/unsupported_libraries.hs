import image;
import signal;
