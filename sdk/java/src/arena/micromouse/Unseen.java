package arena.micromouse;

/** How to treat an edge that the mouse has not sensed. */
public enum Unseen { OPEN, WALL }
