// Searches and filters the flags, which are all in the page already.
if (document.getElementById("flags")) {
  const list = document.getElementById("flags");
  const filters = document.getElementById("flag-filters");
  const more = document.getElementById("more-flags");
  const flags = [...list.children].map((element) => ({
    element,
    text: [...element.querySelectorAll(".tags, dd")].map((part) => part.textContent).join(" ").toLowerCase(),
  }));
  const page = Number(list.dataset.page);
  let most = page;

  function update() {
    const words = filters.querySelector("input").value.toLowerCase().split(/\s+/);
    const chosen = [...filters.querySelectorAll("select")].filter((select) => select.value);
    const matching = flags.filter(
      ({ element, text }) =>
        chosen.every((select) => element.dataset[select.name] === select.value) &&
        words.every((word) => text.includes(word)),
    );
    const shown = new Set(matching.slice(0, most));
    for (const flag of flags) flag.element.hidden = !shown.has(flag);
    more.hidden = shown.size === matching.length;
    const filtered = matching.length < flags.length ? " that match" : "";
    document.getElementById("flag-count").textContent = matching.length
      ? `Showing ${shown.size} of ${matching.length.toLocaleString("en")}${filtered}, most suspect first.`
      : "No flag matches.";
  }

  filters.addEventListener("input", () => {
    most = page;
    update();
  });
  more.addEventListener("click", () => {
    most += 5 * page;
    update();
  });
  update();
}
