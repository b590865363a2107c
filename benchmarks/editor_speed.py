"""How quickly the editor answers, and its memory: python -m benchmarks.editor_speed [SENTENCES]

A real site and Chromium, on MCTB forum sentences. Times are taken inside the page, and end once the
frame is painted.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import corpora
from parsing.engine.training.corpus import read_file
from tests.browser.editor_page import EditorPage, open_project
from tests.browser.users import choose_password
from tests.site import running_site

TIMED = 40
# From the next `trigger` event until the frame after `selector` has changed. With `workOnly`, the
# idle wait for that frame to begin is left out, as it depends on the display alone.
STOPWATCH = """([trigger, selector, workOnly]) => { window.lap = new Promise((resolve, reject) => {
  const timeout = setTimeout(() => reject(new Error(`${selector} did not change`)), 30000);
  let start;
  addEventListener(trigger, () => (start = performance.now()), { capture: true, once: true });
  const observer = new MutationObserver(() => {
    if (!start || document.querySelector("#marking").dataset.state !== "done") return;
    observer.disconnect();
    clearTimeout(timeout);
    let [handled, frame] = [Infinity, 0];
    const after = (then) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => (port1.close(), then());
      port2.postMessage(0);
    };
    after(() => (handled = performance.now()));
    requestAnimationFrame(() => {
      frame = performance.now();
      const idle = workOnly ? Math.max(0, frame - handled) : 0;
      after(() => resolve(performance.now() - start - idle));
    });
  });
  const options = { subtree: true, childList: true, attributes: true };
  observer.observe(document.querySelector(selector), options);
}); }"""


def timed(page: Page, key: str, selector: str, *, work_only: bool = False) -> float:
    trigger = "input" if selector == "#marking" else "keydown"
    *modifiers, last = key.split("+")
    for modifier in modifiers:
        page.keyboard.down(modifier)
    page.evaluate(STOPWATCH, [trigger, selector, work_only])
    page.keyboard.press(last)
    for modifier in modifiers:
        page.keyboard.up(modifier)
    return float(page.evaluate("window.lap"))


def show(name: str, times: list[float]) -> None:
    median, high = np.percentile(times, [50, 95])
    print(f"{name:44}n={len(times):<5}median {median:6.1f} ms, 95th percentile {high:6.1f} ms")


def tree_edits(editor: EditorPage) -> list[float]:
    """At random words: add a bracket, relabel it, delete it, mark the word, and undo."""
    times, random = [], Random(0)
    editor.wait_for_advice()
    for _ in range(TIMED):
        editor.words.nth(random.randrange(editor.words.count() - 3)).click()
        editor.press("Shift+ArrowRight", "Shift+ArrowRight")
        for key in ("a", "1", "Delete", "x", "Control+z"):
            times.append(timed(editor.page, key, "#canvas", work_only=True))
    return times


def session(editor: EditorPage, count: int) -> None:
    """Type in each sentence and submit it. Only the first ones are timed, at a human's pace."""
    page, marks, following = editor.page, [], []
    browser = page.context.new_cdp_session(page)
    for number in range(1, count + 1):
        editor.press("t", "End")
        marks.append(timed(page, "x", "#marking"))
        if number <= TIMED:
            editor.wait_until_saved()
        following.append(timed(page, "Control+Enter", "#original"))
        editor.wait_until_ready()
        editor.press("Escape")
        if number == TIMED:
            show("from the last key to the marks", marks)
            show("from Submit to the next sentence", following)
        if number % (count // 5) == 0:
            browser.send("HeapProfiler.collectGarbage")
            megabytes = browser.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            dom = browser.send("Memory.getDOMCounters")
            held = f"{dom['nodes']} DOM nodes, {dom['jsEventListeners']} listeners"
            print(f"after {number} sentences: {megabytes:.1f} MB of heap, {held}", flush=True)


def main(count: int) -> None:
    sentences = [tree.words() for tree in read_file(corpora() / "mctb/forum.cleaned.txt")]
    words = [word for one in sentences for word in one if re.fullmatch("[a-z]+", word)]
    text = "\n\n".join(" ".join(one) for one in sentences[: count + 2])
    with (
        tempfile.TemporaryDirectory() as data,
        running_site(Path(data)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=site.url, viewport={"width": 1600, "height": 900})
        page.goto(site.setup_link)
        choose_password(page, username="lead")
        open_project(page, " ".join(words[:100]))
        editor = EditorPage(page)
        show(f"a tree edit at {editor.words.count()} tokens, with its paint", tree_edits(editor))
        editor.wait_until_saved()
        open_project(page, text)
        session(EditorPage(page), count)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
