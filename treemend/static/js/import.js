// Loads the page anew when the preview arrives, so that its trees are drawn.

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

new MutationObserver(() => {
  if (document.getElementById("options")) location.assign(location.pathname);
}).observe(main, { childList: true });
