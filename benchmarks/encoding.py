"""Print the words that the encoder reads in a CPU second, once it is loaded. It works with version 0.1.0 too.

python benchmarks/encoding.py TEXTS.json
"""

import json
import sys
import time
from pathlib import Path

import firstlang

texts = json.loads(Path(sys.argv[1]).read_text())
model = firstlang.Classifier("mine", {"systems": {"mine": {"patterns": "encoder", "learner": "stack"}}})
model.fit(texts[:4], ["a", "b"] * 2)
started = time.process_time()
model.predict(texts)
print(sum(len(text.split()) for text in texts) / (time.process_time() - started))
