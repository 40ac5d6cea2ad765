package arena.minesweeper;

import arena.Agent;

/** A Minesweeper player. It lives for one game. */
public interface MinesweeperAgent extends Agent {
    /** Called until the game is won or lost, each time with the same board, brought up to date. */
    Move act(Board board);
}
