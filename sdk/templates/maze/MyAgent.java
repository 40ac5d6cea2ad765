// A maze agent that finds a path. The shortest path and the colouring are yours to write.
import arena.maze.Answer;
import arena.maze.Maze;
import arena.maze.MazeAgent;
import java.util.ArrayList;
import java.util.List;

public class MyAgent implements MazeAgent {
    @Override
    public Answer act(Maze maze) {
        Answer answer = new Answer();
        answer.dfs = depthFirstPath(maze);
        // Right only when that path happens to be a shortest one: a breadth-first search always finds one.
        answer.bfs = answer.dfs;
        // The empty list claims that two colours are not enough. Where they are, list the rooms of one colour.
        answer.coloring = new ArrayList<>();
        return answer;
    }

    // Empty if the finish is unreachable. It keeps its own stack: recursion would overflow in a long corridor.
    private static List<Integer> depthFirstPath(Maze maze) {
        boolean[] visited = new boolean[maze.size()];
        List<Integer> path = new ArrayList<>();
        path.add(maze.start);
        while (!path.isEmpty() && path.get(path.size() - 1) != maze.finish) {
            int room = path.get(path.size() - 1);
            visited[room] = true;
            int onward = -1;
            for (int neighbour : maze.neighbours[room]) {
                if (!visited[neighbour]) {
                    onward = neighbour;
                }
            }
            if (onward >= 0) {
                path.add(onward);
            } else {
                path.remove(path.size() - 1);
            }
        }
        return path;
    }
}
