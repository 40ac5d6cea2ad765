package arena.mms;

/** The answer to the last command: {@code NONE} before the first, and after a drawing command. */
public enum Reply { NONE, ACK, CRASH, YES, NO, NUMBER }
