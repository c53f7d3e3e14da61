"use strict";
// The page reads without this. It adds copying, sorting, filtering, PNG files, and the menu's place.
const LONG_TABLE = 10; // rows
const PNG_SCALE = 300 / 96;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function added(parent, kind, properties) {
  return parent.appendChild(Object.assign(document.createElement(kind), properties));
}

function copyForWord(figure, button) {
  const page = document.createElement("div");
  added(page, "p", { textContent: figure.querySelector("figcaption").textContent });
  const rows = all("tr:not([hidden])", figure), table = added(page, "table", {});
  table.style.borderCollapse = "collapse";
  for (const row of rows) {
    const copy = table.insertRow();
    for (const cell of row.cells) {
      const { style } = added(copy, cell.tagName, { textContent: cell.textContent });
      style.padding = "1pt 5pt";
      style.textAlign = cell.classList.contains("number") ? "right" : "left";
      if (row === rows[0]) style.borderTop = "1pt solid black";
      if (row === rows[0] || row === rows.at(-1)) style.borderBottom = "1pt solid black";
    }
  }
  for (const note of all(".note", figure)) added(page, "p", { textContent: note.textContent });
  // A spreadsheet would run a name that starts like a formula.
  for (const cell of all("td, th", table)) cell.textContent = cell.textContent.replace(/^(?=[=@]|[+-][^\d])/, "'");
  const plain = all("tr", table).map(row => [...row.cells].map(cell => cell.textContent).join("\t")).join("\n");
  document.addEventListener("copy", event => {
    event.clipboardData.setData("text/html", page.innerHTML);
    event.clipboardData.setData("text/plain", plain);
    event.preventDefault();
  }, { once: true });
  button.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  setTimeout(() => { button.textContent = "Copy for Word"; }, 2000);
}

function sortBy(heading, body) {
  const order = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order > 0 ? "ascending" : "descending");
  const text = row => row.cells[heading.cellIndex].textContent;
  const number = row => parseFloat(text(row).replace(/^<.*/, "0").replace("−", "-").replace(/,|^≥/g, "")) || 0;
  const compare = heading.classList.contains("number")
    ? (one, two) => number(one) - number(two)
    : (one, two) => text(one).localeCompare(text(two), undefined, { numeric: true });
  body.append(...[...body.rows].sort((one, two) => !text(one) - !text(two) || order * compare(one, two)));
}

function savePng(image, name) {
  const [width, height] = [image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${name}.png` }).click();
}

for (const figure of all("figure")) {
  const tools = figure.querySelector(".tools"), body = figure.querySelector("tbody"), image = figure.querySelector("img");
  const button = (textContent, onclick) => added(tools, "button", { type: "button", textContent, onclick });
  if (image) button("PNG", () => savePng(image, figure.dataset.name));
  if (!body) continue;
  button("Copy for Word", event => copyForWord(figure, event.target));
  if (body.rows.length <= LONG_TABLE) continue;
  const filter = added(tools, "input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const row of body.rows) row.hidden = !words.every(word => row.textContent.toLowerCase().includes(word));
  };
  for (const heading of all("th", figure)) {
    const { textContent } = heading;
    heading.textContent = "";
    added(heading, "button", { type: "button", textContent, onclick: () => sortBy(heading, body) });
  }
}

function openTarget() {
  let part = document.getElementById(location.hash.slice(1));
  for (; part; part = part.parentElement) if (part.tagName === "DETAILS") part.open = true;
}
addEventListener("hashchange", openTarget);
openTarget();

let folded = [];
addEventListener("beforeprint", () => { for (const part of folded = all("details:not([open])")) part.open = true; });
addEventListener("afterprint", () => { for (const part of folded) part.open = false; });

addEventListener("scroll", () => {
  const links = all("nav a:not(.minor)");
  const here = links.findLast(link => document.getElementById(link.hash.slice(1)).getBoundingClientRect().top < 120);
  for (const link of links) link.classList.toggle("here", link === here);
}, { passive: true });
