uchar3[][] -> uchar[][] pipeline Top { add Gray; }
