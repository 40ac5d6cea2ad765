package arena.minesweeper;

/** What protects the very first reveal. Under {@code GIVEN}, the referee has already made it. */
public enum FirstClick { UNSPECIFIED, SAFE, OPENING, UNPROTECTED, GIVEN }
