import "absent.hs";
import images;
