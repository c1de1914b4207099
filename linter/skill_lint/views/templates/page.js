"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);

function filter() {
  const words = one("#search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts) => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const severities = all("[name=severity]:checked").map((box) => box.value);
  const rule = one("#rule")?.value, needsFix = one("#fixable")?.checked, needsProblem = one("#troubled").checked;
  let findings = 0, causes = 0;
  for (const cause of all(".cause")) {
    const headline = cause.querySelector(".headline").textContent;
    let count = 0;
    for (const finding of all(".finding", cause)) {
      const own = finding.dataset;
      const isWanted = severities.includes(own.severity) && (!rule || own.rule === rule) && (!needsFix || "fixable" in own);
      finding.hidden = !(isWanted && matches(headline, finding.textContent));
      count += !finding.hidden;
    }
    cause.hidden = !count;
    cause.querySelector(".count").textContent = count.toLocaleString("en");
    findings += count;
    causes += count > 0;
  }
  if (one("#shown")) one("#shown").textContent = `${counted(findings, "finding")}, ${counted(causes, "cause")}`;
  for (const row of all("tbody tr")) {
    // A skill that is asked for by name is shown, with or without a problem.
    row.hidden = words.length ? !matches(row.dataset.path, row.textContent) : needsProblem && "sound" in row.dataset;
  }
  for (const figure of all(".figure")) {
    const found = all(".box", figure).filter((box) => box.classList.toggle("match", words.length > 0 && matches(box.textContent)));
    figure.hidden = words.length > 0 && !found.length;
  }
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function sortBy(head) {
  const body = head.closest("table").tBodies[0], cell = (row) => row.cells[head.cellIndex];
  const isNumber = body.rows.length > 0 && "value" in cell(body.rows[0]).dataset;
  const before = head.getAttribute("aria-sort"), descends = before ? before === "ascending" : isNumber;
  for (const other of head.parentElement.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", descends ? "descending" : "ascending");
  const compare = (a, b) => (isNumber ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent));
  body.append(...[...body.rows].sort((a, b) => compare(cell(a), cell(b)) * (descends ? -1 : 1)));
}

function showNeighbours(figure, box) {
  const boxes = all(".box", figure), number = box?.dataset.number, sources = new Set(), targets = new Set();
  for (const arrow of all(".arrow", figure)) {
    const [source, target] = arrow.dataset.ends.split(" ");
    if (source === number) targets.add(boxes[target]);
    if (target === number) sources.add(boxes[source]);
    const isNear = arrow.classList.toggle("near", source === number || target === number);
    arrow.classList.toggle("faded", Boolean(box) && !isNear);
  }
  for (const other of boxes) other.classList.toggle("faded", Boolean(box) && other !== box && !sources.has(other) && !targets.has(other));
  // In a large figure, the neighbours may be out of sight.
  const names = (found) => [...found].map((each) => each.querySelector("text").textContent).join(", ") || "nothing";
  if (box) figure.querySelector(".neighbours").textContent = `${names([box])} refers to: ${names(targets)}\nUsed by: ${names(sources)}`;
}

document.addEventListener("input", filter);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== one("#search")) {
    event.preventDefault();
    one("#search").focus();
  }
});
for (const button of all("thead button")) button.addEventListener("click", () => sortBy(button.parentElement));
for (const figure of all(".figure")) {
  for (const name of ["mouseover", "focusin"]) figure.addEventListener(name, (event) => showNeighbours(figure, event.target.closest(".box")));
  for (const name of ["mouseleave", "focusout"]) figure.addEventListener(name, () => showNeighbours(figure, null));
}
filter();
