// Copies a table as text, and saves a figure as an SVG file that needs nothing from this page.
{
  function cellText(cell) {
    const copy = cell.cloneNode(true);
    for (const extra of copy.querySelectorAll("svg, .gloss")) extra.remove();
    return copy.textContent.replace(/\s+/g, " ").trim();
  }

  function rowsOf(figure) {
    const rows = [...figure.querySelector("table").rows];
    return rows.map((row) => [...rows[0].cells].map((_, n) => (row.cells[n] ? cellText(row.cells[n]) : "")));
  }

  const LATEX = {
    "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "–": "--",
    "<": "\\textless{}", ">": "\\textgreater{}", "|": "\\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}",
  };
  const forLatex = (text) => text.replace(/[\\~^–<>|[\]*&%$#_{}]/g, (sign) => LATEX[sign] ?? `\\${sign}`);
  const forMarkdown = (text) => text.replace(/[\\`*_[\]|~$<>&]/g, "\\$&");
  // A spreadsheet would take a leading sign for a formula, and a leading quote for a quoted cell.
  const forSheet = (text) => text.replace(/^(?=[=@"]|[+-](?![\d.]+( \([-+\d. to]+\))?$))/, "'");

  const AS_TEXT = {
    TSV: (rows) => rows.map((row) => row.map(forSheet).join("\t")),
    Markdown: ([head, ...rows]) =>
      [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(forMarkdown).join(" | ")} |`),
    LaTeX(rows) {
      const [head, ...body] = rows.map((row) => `${row.map(forLatex).join(" & ")} \\\\`);
      return [`\\begin{tabular}{${"l".repeat(rows[0].length)}}`, "\\hline", head, "\\hline", ...body, "\\hline", "\\end{tabular}"];
    },
  };

  function drawn(tag, attributes, textContent = "") {
    const made = Object.assign(document.createElementNS("http://www.w3.org/2000/svg", tag), { textContent });
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  }
  const styles = (source, names) => Object.fromEntries(names.map((name) => [name, getComputedStyle(source).getPropertyValue(name)]));
  const FONT = ["font-family", "font-size", "font-style", "font-weight"];
  const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "text-anchor", ...FONT];

  // A shape, with its lengths in pixels and its styles as attributes.
  function shape(source) {
    const { a, b, c, d, e, f } = source.getScreenCTM();
    const inPixels = (length) => (length?.[0] ?? length)?.value; // a text has a list of lengths
    const own = source.getAttributeNames().map((name) => [name, inPixels(source[name]?.baseVal) ?? source.getAttribute(name)]);
    const attributes = { ...Object.fromEntries(own), ...styles(source, PAINT), transform: `matrix(${[a, b, c, d, e, f]})` };
    return drawn(source.tagName, attributes, source.textContent);
  }

  // The page's own text, a line at a time, where the browser has laid it out.
  function lines(node) {
    const found = new Map();
    for (const { index, 0: word } of node.data.matchAll(/[^\s-]*-|[^\s-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [box] = range.getClientRects();
      if (box) found.set(box.top, { box, from: index, ...found.get(box.top), to: index + word.length });
    }
    const look = { ...styles(node.parentElement, FONT), fill: getComputedStyle(node.parentElement).color };
    return [...found.values()].map(({ box, from, to }) =>
      drawn("text", { x: box.x, y: box.y + 0.8 * box.height, ...look }, node.data.slice(from, to)),
    );
  }

  function* parts(node) {
    if (node instanceof Text) return yield* lines(node);
    if (node.matches("title, .target")) return;
    if (node instanceof SVGGeometryElement || node instanceof SVGTextElement) return yield shape(node);
    if (node.matches("[class^=shade-]")) {
      const { x, y, width, height } = node.getBoundingClientRect();
      yield drawn("rect", { x, y, width, height, fill: "#d6821e", opacity: getComputedStyle(node).getPropertyValue("--depth") || 0 });
    }
    for (const child of node.childNodes) yield* parts(child);
  }

  function save(figure) {
    document.documentElement.classList.add("on-paper");
    const drawing = figure.querySelector(".drawing");
    const { x, y, width, height } = drawing.getBoundingClientRect();
    const box = { x: x - 12, y: y - 12, width: width + 24, height: height + 24 };
    const svg = drawn("svg", { viewBox: Object.values(box).join(" "), width: box.width, height: box.height });
    svg.append(drawn("title", {}, figure.ariaLabel), drawn("rect", { ...box, fill: "white" }), ...parts(drawing));
    document.documentElement.classList.remove("on-paper");
    const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
    const download = `${figure.ariaLabel.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`;
    element("a", "", { href: URL.createObjectURL(file), download }).click();
  }

  async function copy(button, text) {
    const label = button.textContent;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser refused to copy";
    }
    setTimeout(() => (button.textContent = label), 1500);
  }

  for (const tools of document.querySelectorAll("[data-tools]")) {
    const figure = tools.closest("figure");
    for (const format of tools.dataset.tools.split(" ")) {
      const button = element("button", { SVG: "Save SVG", TSV: "Copy TSV" }[format] ?? format);
      const text = () => (figure ? `${AS_TEXT[format](rowsOf(figure)).join("\n")}\n` : tools.previousElementSibling.textContent);
      button.addEventListener("click", () => (format === "SVG" ? save(figure) : copy(button, text())));
      tools.append(button);
    }
  }
}
