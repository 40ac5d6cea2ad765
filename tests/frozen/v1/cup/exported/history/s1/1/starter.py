# A maze agent that finds a path. The shortest path and the colouring are yours to write.
from arena.maze import Answer, Maze, serve


class MyAgent:
    def act(self, maze: Maze) -> Answer:
        answer = Answer()
        answer.dfs = depth_first_path(maze)
        # Right only when that path happens to be a shortest one: a breadth-first search always finds one.
        answer.bfs = answer.dfs
        # The empty list claims that two colours are not enough. Where they are, list the rooms of one colour.
        answer.coloring = []
        return answer


def depth_first_path(maze: Maze) -> list[int]:
    """Empty if the finish is unreachable. It keeps its own stack: recursion would overflow in a long corridor."""
    visited = [False] * maze.size()
    path = [maze.start]
    while path and path[-1] != maze.finish:
        visited[path[-1]] = True
        onward = [room for room in maze.neighbours[path[-1]] if not visited[room]]
        if onward:
            path.append(onward[-1])
        else:
            path.pop()
    return path


if __name__ == "__main__":
    serve(MyAgent)  # Only for remote play or a debugger: `arena run` finds the class by itself.
