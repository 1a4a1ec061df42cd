import json
import sys

rules = json.loads(sys.stdin.readline())
for line in sys.stdin:
    pairs = json.loads(line)["pairs"]
    lifts = sum(rules["floors"] - floor for pair in pairs for floor in pair)
    print(lifts / rules["capacity"])
