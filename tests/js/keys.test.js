import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { COMMANDS } from "../../treemend/static/js/editor/commands/table.js";
import { keyName } from "../../treemend/static/js/editor/keys.js";

test("signs are the same key with or without Shift, and letters in either case", () => {
  assert.equal(keyName({ key: "?", shiftKey: true }), "?");
  assert.equal(keyName({ key: "+", shiftKey: true }), keyName({ key: "+" }));
  assert.equal(keyName({ key: "d" }), keyName({ key: "D" }));
  assert.equal(keyName({ key: "D", shiftKey: true }), "Shift+D");
  assert.equal(keyName({ key: "z", metaKey: true }), keyName({ key: "z", ctrlKey: true }));
});

test("AZERTY's top row gives digits with or without Shift, but keeps its minus", () => {
  assert.equal(keyName({ key: "é", code: "Digit2" }), "2");
  assert.equal(keyName({ key: "2", code: "Digit2", shiftKey: true }), "2");
  assert.equal(keyName({ key: "-", code: "Digit6" }), "-");
  assert.equal(keyName({ key: "'", code: "Quote" }), "'");
});

test("the annotator's guide gives every command's key", () => {
  const guide = readFileSync(new URL("../../docs/annotating.md", import.meta.url), "utf8");
  const written = (key) => key.replace("Mod", "Ctrl").replace("Arrow", "");
  const missing = COMMANDS.flatMap(({ keys, keysShown }) => keysShown ?? keys).filter(
    (key) => !guide.includes(`\`${written(key)}\``),
  );
  assert.deepEqual(missing, []);
});
