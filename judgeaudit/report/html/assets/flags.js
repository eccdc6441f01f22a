// Searches and filters the flags, which are all in the page already.
if (byId("flag-list")) {
  const [form, more] = [byId("flag-filters"), byId("more-flags")];
  const selects = [...form.querySelectorAll("select")];
  const page = Number(byId("flag-list").dataset.page);
  const flags = [...byId("flag-list").children].map((item) => ({
    item,
    fields: [...item.querySelectorAll(".tags > *, dd")].map((field) => [field, field.textContent]),
  }));
  // A letter or digit, but for the scripts that are written without spaces.
  const LETTER = String.raw`[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{N}`;
  let most = page;

  function wholeWords(term) {
    const literal = term.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const loose = literal.replace(/['‘’ʼ]/g, "['‘’ʼ]").replace(/\s+/g, "\\s+");
    const apart = (end, guard) => (new RegExp(LETTER, "u").test(term.trim().at(end)) ? `(${guard}${LETTER})` : "");
    return apart(0, "?<!") + loose + apart(-1, "?!");
  }

  function update() {
    const terms = [...form.search.value.matchAll(/["“”]([^"“”]*)["“”]?|[^\s"“”]+/g)].map((found) => found[1] ?? found[0]);
    const sources = terms.filter((term) => term.trim()).map(wholeWords);
    const patterns = sources.map((source) => new RegExp(source, "iu"));
    const matching = flags.filter(
      ({ item, fields }) =>
        selects.every(({ name, value }) => !value || item.dataset[name] === value) &&
        patterns.every((pattern) => fields.some(([, text]) => pattern.test(text))),
    );
    const shown = new Set(matching.slice(0, most));
    const any = new RegExp(`(${sources.join("|") || "(?!)"})`, "iu");
    for (const flag of flags) flag.item.hidden = !shown.has(flag);
    for (const [field, text] of [...shown].flatMap((flag) => flag.fields)) field.replaceChildren(...marked(text.split(any)));
    more.hidden = shown.size === matching.length;
    const filtered = matching.length < flags.length ? " that match" : "";
    byId("flag-count").textContent = matching.length
      ? `Showing ${shown.size} of ${number(matching.length)}${filtered}, most suspect first.`
      : "No flag matches.";
    history.replaceState({ filters: [...new FormData(form)], most }, "");
  }

  function restore({ filters, most: listed }) {
    form.reset();
    for (const [name, value] of filters) if (form.elements[name]) form.elements[name].value = value;
    most = listed;
  }

  for (const select of selects) {
    const values = [...new Set(flags.map(({ item }) => item.dataset[select.name]))].filter(Boolean).sort();
    select.append(...values.map((value) => new Option(value, value)));
    select.parentElement.hidden = values.length < 2;
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    most = page;
    update();
  });
  more.addEventListener("click", () => {
    most += 5 * page;
    update();
  });
  // The filters are kept in the history, so they outlast a reload, or a visit to another page.
  if (history.state) restore(history.state);
  onAddress("flags", (query) => {
    if (location.hash.startsWith("#flags")) {
      restore({ filters: query ?? [], most: page });
      history.replaceState(null, "", "#flag-filters"); // so that the same link can be followed again
      byId("flags").scrollIntoView();
    }
    update();
  });
}
