int -> int pipeline Main { add Identity<int>; }
/* no end
