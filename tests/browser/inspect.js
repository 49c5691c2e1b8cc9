// Measures the pages in this document's frames, and replaces the frames with the problems found.
"use strict";

// Letters, not boxes, are compared, because the box of a slanted label covers its neighbours.
function letters(text) {
  const toScreen = text.getScreenCTM();
  return Array.from({length: text.getNumberOfChars()}, (_, index) => {
    const box = text.getExtentOfChar(index);
    const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
    const size = text.getAttribute("font-size") * Math.hypot(toScreen.a, toScreen.b);
    return {text, size, at: middle.matrixTransform(toScreen)};
  });
}

function inspectPicture(svg, complain) {
  const frame = svg.getBoundingClientRect();
  if (frame.width === 0) return 0;
  const all = [...svg.querySelectorAll("text")].flatMap(letters);
  for (const {text, size, at} of all) {
    const words = `"${text.textContent}"`;
    if (size < 8) complain(`${words} is too small to read`);
    if (at.x < frame.left || at.x > frame.right || at.y < frame.top || at.y > frame.bottom) {
      complain(`${words} is cut off`);
    }
    const other = all.find((letter) => letter.text !== text &&
        Math.hypot(letter.at.x - at.x, letter.at.y - at.y) < 0.85 * size);
    if (other) complain(`${words} collides with "${other.text.textContent}"`);
  }
  return 1;
}

// As WCAG 2 defines it.
function contrast(...colours) {
  const levels = colours.map((colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((byte) => byte / 255).map(
        (part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(...levels) / Math.min(...levels);
}

function inspectPage(view, dark, complain) {
  const page = view.document;
  const paper = view.getComputedStyle(page.body).backgroundColor;
  if (contrast(paper, "rgb(0, 0, 0)") < 2 !== dark) complain(`the background is ${paper}`);
  for (const element of page.querySelectorAll("h1, h2, p, td, th, text")) {
    if (contrast(view.getComputedStyle(element).color, paper) >= 4.5) continue;
    complain(`"${element.textContent}" has too little contrast`);
  }
  if (page.documentElement.scrollWidth > view.innerWidth) complain("it scrolls sideways");
  for (const table of page.querySelectorAll(".scroll")) {
    if (table.scrollWidth > table.clientWidth) complain("a table hides some of its columns");
  }
  if (page.querySelector("script, link, [src], [href]")) complain("it is not self-contained");
  if (!page.body.textContent.includes("<img src=x")) complain("the host's name is lost");
}

addEventListener("load", () => {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const problems = new Set();
  let pictures = 0;
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument;
    const complain = (what) => problems.add(`${frame.getAttribute("src")} at ${frame.width}: ${what}`);
    if (page.querySelector("parsererror, #injected")) complain("a name became markup");
    if (page.body) inspectPage(frame.contentWindow, dark, complain);
    let shown = 0;
    for (const svg of page.querySelectorAll("svg")) shown += inspectPicture(svg, complain);
    if (shown === 0) complain("it shows no picture");
    pictures += shown;
  }
  const verdict = problems.size > 0 ? [...problems].join("\n") : `no problems in ${pictures} pictures`;
  document.body.textContent = `${dark ? "dark" : "light"}: ${verdict}`;
});
