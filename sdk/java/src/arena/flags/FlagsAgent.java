package arena.flags;

import arena.Agent;

/** A player of Flags, which is Minesweeper for two. It lives for one match. */
public interface FlagsAgent extends Agent {
    /** Called whenever this seat is to move, each time with the same board, brought up to date. */
    Move act(Board board);
}
