import json
import sys

rows = json.loads(sys.stdin.readline())["rows"]
keys = {c: (y, x) for y, row in enumerate(rows) for x, c in enumerate(row) if c.islower()}
for line in sys.stdin:
    state = json.loads(line)
    left = [place for key, place in keys.items() if key not in state["keys"]]
    walks = [min(abs(y - r) + abs(x - c) for r, c in state["robots"]) for y, x in left]
    print(max(walks, default=0))
