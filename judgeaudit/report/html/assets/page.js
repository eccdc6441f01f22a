// What the other scripts share. Users' text goes into the page through textContent only.
const byId = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const element = (tag, textContent = "", more = {}) => Object.assign(document.createElement(tag), { textContent, ...more });
// Every second piece is marked.
const marked = (pieces) => pieces.map((piece, n) => (n % 2 && piece ? element("mark", piece) : piece));

// An address such as #flags?kind=time. Following one is a step in the history, so Back undoes it.
function onAddress(name, follow) {
  function read(address) {
    const [place, query] = new URL(address).hash.slice(1).split("?");
    follow(place === name && query ? new URLSearchParams(query) : null);
  }
  addEventListener("hashchange", (event) => read(event.newURL));
  read(location.href);
}

// Not every browser unfolds the place that a link leads to.
addEventListener("hashchange", () => document.querySelector(".fold:has(:target)")?.setAttribute("open", ""));

// The file holds no path, so a command learns its folder from where the page was opened.
function ownFolder(otherwise) {
  if (location.protocol !== "file:" || !location.pathname.endsWith("/report.html")) return otherwise;
  const path = decodeURIComponent(location.pathname).replace(/^\/(?=[A-Za-z]:)|\/report\.html$/g, "");
  return /^[\w/.:-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
for (const { firstChild: text } of document.querySelectorAll(".gaps code span, #warnings p, #errors figcaption")) {
  if (text) text.data = text.data.replace(/(?<=^|judgeaudit [a-z ]+)DIR\b/g, () => ownFolder("DIR"));
}
