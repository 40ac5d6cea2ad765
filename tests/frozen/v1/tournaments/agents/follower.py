# A program for mms's text protocol. It keeps a hand on the left wall for 150 moves, and draws as it goes.
import sys


def ask(command):
    print(command, flush=True)
    return sys.stdin.readline().strip()


for move in range(150):
    print(f"setText 0 0 {move}\nsetColor 0 0 g")
    if ask("wallLeft") == "false":
        ask("turnLeft")
    while ask("wallFront") == "true":
        ask("turnRight")
    ask("moveForward")
