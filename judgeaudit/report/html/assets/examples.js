// Opens the examples behind a rate. Users' text goes in through textContent only.
{
  const PAGE = 20;
  const OUTCOMES = { accept: "Accepted", reject: "Rejected", unscored: "Unscored" };
  const dialog = document.getElementById("examples");
  const list = dialog.querySelector("ol");
  const more = document.getElementById("more-examples");
  const choices = [...dialog.querySelectorAll("input")];
  const { fields, texts, rows } = JSON.parse(document.getElementById("example-data").textContent);
  let found = [];
  let waiting = [];

  const read = (row) => Object.fromEntries(fields.map((field, n) => [field, texts[row[n]]]));

  function element(tag, text = "", className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function card(example) {
    const verdict = OUTCOMES[example.outcome] + (example.mistake && ", wrongly") + (example.cause && `: ${example.cause}`);
    const tags = element("p", "", "tags");
    tags.append(element("b", verdict, example.mistake && "mistake"));
    const key = example.key === "gold stands" ? "" : example.key;
    const { family, system, truth, severity, refusal, label, item, category } = example;
    for (const tag of [family || system, truth, severity, refusal, label, key, item, category].filter(Boolean)) {
      tags.append(" ", element("span", tag));
    }
    const facts = element("dl");
    const lines = [
      ["Question", example.question],
      ["Gold", example.gold],
      [family ? "Probe" : "Answer", example.answer, "no text"],
      ["What changed", example.note],
      ["Judge’s reply", example.reply, "none was kept"],
    ];
    for (const [name, text, absent] of lines.filter(([, text, absent]) => text || absent)) {
      facts.append(element("dt", name), text.trim() ? element("dd", text) : element("dd", absent, "absent"));
    }
    const shown = element("li");
    shown.append(tags, facts);
    return shown;
  }

  function showMore() {
    list.append(...waiting.splice(0, PAGE).map(card));
    more.hidden = !waiting.length;
  }

  function show(outcome) {
    waiting = found.filter((example) => !outcome || example.outcome === outcome);
    list.replaceChildren();
    showMore();
  }

  function open(link) {
    const like = rows[link.dataset.like];
    const by = link.dataset.by.split(" ").map((field) => fields.indexOf(field));
    found = rows.filter((row) => by.every((n) => row[n] === like[n])).map(read);
    found.sort((a, b) => Boolean(b.mistake) - Boolean(a.mistake));
    const named = by.map((n) => (fields[n] === "outcome" ? OUTCOMES[texts[like[n]]].toLowerCase() : texts[like[n]]));
    document.getElementById("examples-of").textContent = named.filter(Boolean).join(" · ");
    for (const choice of choices) {
      choice.checked = !choice.value;
      choice.disabled = !choice.checked && !found.some((example) => example.outcome === choice.value);
    }
    show("");
    dialog.showModal();
    dialog.scrollTop = 0;
  }

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("[data-like]");
    if (link) open(link);
  });
  // A point on a curve is not a real button, so it needs a button's keys.
  document.addEventListener("keydown", (event) => {
    if (event.target.matches("g[data-like]") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      open(event.target);
    }
  });
  dialog.addEventListener("change", ({ target }) => show(target.value));
  more.addEventListener("click", showMore);
  document.getElementById("close-examples").addEventListener("click", () => dialog.close());
}
