// Filters that combine two pictures, or the frames of a clip.

import "video/background.hs";
import "video/blend.hs";
import "video/deinterlace.hs";
import "video/frame_difference.hs";
import "video/overlay.hs";
import "video/temporal_denoise.hs";
