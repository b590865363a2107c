// Keeps the #live part of a page fresh, for as long as the server gives it a `data-refresh` delay.

/** @param {Element} part */
const content = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

function schedule() {
  const delay = document.getElementById("live")?.dataset.refresh;
  if (delay) setTimeout(() => refresh().finally(schedule), Number(delay));
}

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fresh] = [document, page].map((root) => root.getElementById("live"));
  if (shown && fresh && content(shown) !== content(fresh)) shown.replaceWith(fresh);
}

schedule();
