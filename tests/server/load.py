"""A deadline rush on the loopback: everyone submits at once, and the server is killed half-way.

It fails if an acknowledged submission is lost or never played, and reports how the leaderboard answered meanwhile.
"""
import argparse
import http.client
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from served import Served, bundled, eventually

CUP = 'game = "micromouse"\non = "classic:20"\n'
CLIENTS = 16
AWAY = (OSError, http.client.HTTPException)


def watch_board(served, latencies, finished):
    while not finished.wait(0.05):
        begun = time.perf_counter()
        try:
            served.call("leaderboard")
        except AWAY:
            continue
        latencies.append(1000 * (time.perf_counter() - begun))


def rush(served):
    """Each acknowledged submission's token, number and content."""
    plugin = bundled("micromouse", "flood-fill")

    def submit(token):
        # Bytes after a plugin's end make it distinct and change nothing.
        content = plugin + token.encode()

        def attempt():
            try:
                status, answer = served.upload(token, "agent.so", content)
            except AWAY:
                return None
            assert status == 201, answer
            return token, answer["id"], content

        return eventually(attempt)

    with ThreadPoolExecutor(CLIENTS) as pool:
        uploads = [pool.submit(submit, token) for token in served.tokens]
        uploads[len(uploads) // 2].result()
        served.kill()
        served.start()
        return [upload.result() for upload in uploads]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=300, choices=range(2, 1001), metavar="2..1000")
    count = parser.parse_args().participants
    served = Served(CUP, [f"participant {i}" for i in range(count)]).start()
    latencies, finished = [], threading.Event()
    watcher = threading.Thread(target=watch_board, args=(served, latencies, finished))
    try:
        watcher.start()
        begun = time.monotonic()
        acknowledged = rush(served)
        accepted = time.monotonic() - begun
        for token, number, content in acknowledged:
            assert served.call(f"submissions/{number}/source", token) == (200, content), f"{number} was lost"
            assert served.played(token, number)["verdicts"] == {"solved": 20}, f"{number} was not played in full"
        eventually(lambda: len(served.board()) == count)
        played = time.monotonic() - begun
    finally:
        finished.set()
        watcher.join()
        served.close()
    print(f"{count} submissions accepted in {accepted:.1f} s across a kill -9, none lost; "
          f"all on the board in {played:.1f} s")
    print(f"leaderboard meanwhile, over {len(latencies)} requests: median {statistics.median(latencies):.1f} ms, "
          f"95% within {sorted(latencies)[len(latencies) * 95 // 100]:.1f} ms, slowest {max(latencies):.1f} ms")


if __name__ == "__main__":
    main()
