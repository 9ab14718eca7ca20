import image;
