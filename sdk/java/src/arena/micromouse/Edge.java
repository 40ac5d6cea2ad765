package arena.micromouse;

/** What is known of one side of a cell. */
public enum Edge { UNKNOWN, OPEN, WALL }
