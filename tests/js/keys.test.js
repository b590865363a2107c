import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { COMMANDS } from "../../treemend/static/js/editor/commands.js";
import { keyName } from "../../treemend/static/js/editor/keys.js";

test("signs are the same key with or without Shift, and letters in either case", () => {
  assert.equal(keyName({ key: "?", shiftKey: true }), "?");
  assert.equal(keyName({ key: "+", shiftKey: true }), keyName({ key: "+" }));
  assert.equal(keyName({ key: "d" }), keyName({ key: "D" }));
  assert.equal(keyName({ key: "D", shiftKey: true }), "Shift+D");
  assert.equal(keyName({ key: "z", metaKey: true }), keyName({ key: "z", ctrlKey: true }));
});

test("the annotator's guide gives every command's key", () => {
  const guide = readFileSync(new URL("../../docs/annotating.md", import.meta.url), "utf8");
  const written = (key) => key.replace("Mod", "Ctrl").replace("Arrow", "");
  const missing = COMMANDS.flatMap(({ keys }) => keys).filter(
    (key) => !guide.includes(`\`${written(key)}\``),
  );
  assert.deepEqual(missing, []);
});
