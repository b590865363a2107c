// Keeps the export's summary true to the options as they are chosen.

const form = /** @type {HTMLFormElement} */ (document.getElementById("options"));
let latest = "";

async function count() {
  const given = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const address = (latest = `?${new URLSearchParams(given.filter(([, value]) => value))}`);
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return location.assign(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("summary");
  if (address !== latest || !fresh) return;
  document.getElementById("summary")?.replaceChildren(...fresh.children);
  history.replaceState(null, "", address);
}

form.addEventListener("input", count);
