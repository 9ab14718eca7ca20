// The video family.
