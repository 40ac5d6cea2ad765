package arena.mms;

/** Where something lies as the mouse sees it; clockwise, in steps of 45 degrees. */
public enum Side { FRONT, FRONT_RIGHT, RIGHT, BACK_RIGHT, BACK, BACK_LEFT, LEFT, FRONT_LEFT }
