// Opens the answers behind a figure. panels.py prepares them.
{
  const dialog = byId("examples");
  const { folder, texts, cards, panels } = JSON.parse(byId("example-data").textContent);
  const read = (numbers) => numbers.map((n) => texts[n]);
  let arrivedClosed = false;

  function card(turn) {
    const [verdict, className, tags, item, question, gold, answer, note, reply] = read(cards[turn]);
    const [shown, heading, facts] = [element("li"), element("p", "", { className: "tags" }), element("dl")];
    heading.append(element("b", verdict, { className }), " ", element("span", `${tags} · ${item}`));
    const lines = { Question: question, Gold: gold, Answer: answer || " ", "What changed": note, "Judge’s reply": reply };
    for (const [name, text] of Object.entries(lines).filter(([, text]) => text)) {
      facts.append(element("dt", name), text.trim() ? element("dd") : element("dd", "no text", { className: "absent" }));
      facts.lastChild.append(...marked(text.split("\x01")));
    }
    shown.append(heading, facts);
    return shown;
  }

  function tab([label, condition, total, turns], conditions) {
    const choice = element("input", "", { type: "radio", name: "outcome" });
    choice.addEventListener("change", () => {
      const query = `FROM examples WHERE ${read([...conditions, condition]).join(" AND ")}`;
      const quoted = /["$`\\!]/.test(query) ? `'${query.replaceAll("'", "'\\''")}'` : `"${query}"`;
      const whole = turns.length === total;
      byId("listed").textContent = `Showing ${turns.length} of ${number(total)}${whole ? ". As a file" : ", not at random. For all of them"}:`;
      byId("rest").textContent = `judgeaudit sql ${ownFolder(folder)} ${quoted} -o examples.csv`;
      dialog.querySelector("ol").replaceChildren(...turns.map(card));
    });
    const shown = element("label", ` ${texts[label]} (${number(total)})`);
    shown.prepend(choice);
    return shown;
  }

  onAddress("examples", (query) => {
    const panel = panels[query?.get("n")];
    arrivedClosed ||= !panel;
    if (!panel) return dialog.close();
    const [title, tally, conditions, tabs] = panel;
    byId("examples-of").textContent = read(title).join(" · ");
    byId("tally").textContent = texts[tally];
    byId("outcomes").replaceChildren(...tabs.map((each) => tab(each, conditions)));
    dialog.showModal();
    dialog.querySelector("input").click();
    dialog.focus();
    dialog.scrollTop = 0;
  });
  dialog.addEventListener("close", () => {
    if (dialog.open || !location.hash.startsWith("#examples")) return;
    if (arrivedClosed) history.back();
    else location.replace("#top");
  });
  byId("close-examples").addEventListener("click", () => dialog.close());
}
