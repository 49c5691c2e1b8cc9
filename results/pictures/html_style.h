// The HTML page's style sheet: light, dark, phone and print.
#pragma once

#include <string_view>

namespace peakbench::results {

inline constexpr std::string_view html_style = R"css(
:root {
  color-scheme: light dark;
  --paper: #fff; --panel: #f4f6f8; --grid: #e4e7eb; --text: #1b1f24; --muted: #5c6570;
  --good: #0a7040; --caution: #8a5a00; --bad: #c01c28; --bar: #0b62b4;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #14171b; --panel: #1e2329; --grid: #2d343c; --text: #e6e9ed; --muted: #9ba6b2;
    --good: #5fd39a; --caution: #e8b84a; --bad: #ff8585; --bar: #5aa9f2;
  }
  .ink-text { color: var(--text) }
  .ink-muted { color: var(--muted) }
  .ink-grid { color: var(--grid) }
  .ink-paper { color: var(--paper) }
  .ink-vector { color: #6cb4f7 }
  .ink-matrix { color: #ffa05e }
  .ink-no-fma { color: #4fd1a5 }
  .ink-memory { color: #c5cdd6 }
  .ink-point { color: #f08ae0 }
}
* { box-sizing: border-box }
body {
  max-width: 900px; margin: 0 auto; padding: 28px 20px 48px;
  background: var(--paper); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.5 Helvetica, Arial, "Liberation Sans", sans-serif;
}
h1 { margin: 0; font-size: 1.7em; line-height: 1.25 }
h2 { margin: 2em 0 .6em; padding-top: .8em; border-top: 2px solid var(--text); font-size: 1.2em }
h2 { white-space: pre-wrap }
h2 + h2 { margin-top: 0; padding-top: 0; border-top: none }
h3 { margin: 2em 0 .5em; font-size: 1em }
p { margin: .5em 0 }
.faint { color: var(--muted) }
.good { color: var(--good) }
.caution { color: var(--caution) }
.bad { color: var(--bad); font-weight: 600 }
pre {
  padding: .7em .9em; border-radius: 6px; background: var(--panel); white-space: pre-wrap;
  font: .9em/1.5 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
}

.scroll { margin: 1em 0; overflow-x: auto }
table { width: 100%; border-spacing: 0; font-size: .93em; font-variant-numeric: tabular-nums }
th, td { padding: .28em .55em; border-top: 1px solid var(--grid); white-space: nowrap }
th { font-weight: normal }
caption { display: none }
thead th { border: 0; color: var(--muted); white-space: normal; overflow-wrap: normal }
thead th { vertical-align: bottom }
th:first-child { padding-left: 0 }
td:last-child, th:last-child { padding-right: 0 }
.groups span:not(:empty) { display: block; border-bottom: 1px solid var(--muted) }
.words { text-align: left }
td.words { white-space: normal; overflow-wrap: normal }
.figure + .words { padding-left: 1.6em }
.figure { text-align: right }
.nested > *, .remark > * { padding-top: 0; border: 0 }
.nested th:first-child { padding-left: 1.2em }
.remark td { padding-left: 0; white-space: normal }
.remark p { margin: 0; padding-left: 1.2em }

.claim {
  display: grid; grid-template-columns: 21em 1fr; gap: 0 1em; padding: .3em 0;
  border-top: 1px solid var(--grid); font-size: .93em; line-height: 1.25;
}
.claim .faint { float: right }
.bar {
  display: grid; grid-template-columns: 1fr 4.6em 3.6em; text-align: right; white-space: nowrap;
  font-variant-numeric: tabular-nums;
}
.bar div { position: relative }
.bar i, .bar b { position: absolute; inset: 0 auto 0 0 }
.bar i { top: 2px; bottom: 2px }
.bar b, .key b { border-left: 2px solid var(--text) }
.key span { margin-right: 1em; white-space: nowrap }
.key i, .key b { display: inline-block; height: .85em; margin-right: .4em }
.key i { width: 1.6em }
.burst, .zeros, .sustained { print-color-adjust: exact }
.burst { background: var(--bar) }
.zeros { border: 1px solid var(--bar) }
.sustained { background: #e8934a }

figure { margin: 0 }
svg { display: block; width: 100%; height: auto }
.narrow { display: none }
.charts { display: grid; grid-template-columns: repeat(4, 1fr); gap: 10px }

@media screen and (max-width: 640px) {
  body { padding: 18px 14px 32px; font-size: 14px }
  .wide { display: none }
  .narrow { display: block; max-width: 460px }
  .charts { grid-template-columns: 1fr 1fr }
  /* A line of a table becomes its name over its figures, each under its own heading. */
  table, tbody { display: block }
  thead, td:empty { display: none }
  tr { display: flex; flex-wrap: wrap; gap: 0 1.2em; padding: .35em 0; border-top: 1px solid var(--grid) }
  tr.nested, tr.remark { padding: 0 0 .35em 1.2em; border: 0 }
  tr > th, tr > td { padding: 0 !important; border: 0; text-align: left !important; white-space: normal }
  tr > th { width: 100%; font-weight: 600 }
  td[data-heading]::before { content: attr(data-heading); display: block; color: var(--muted); font-size: .82em }
  .remark p { padding: 0 }
  caption { display: block; color: var(--muted); text-align: left }
  .claim { grid-template-columns: 1fr }
}
@page { margin: 14mm }
@media print {
  body { max-width: none; padding: 0; font-size: 9.5pt }
  h2, h3, h3 + p { break-after: avoid }
  figure, tr, pre, .claim, .charts { break-inside: avoid }
  .scroll { overflow: visible }
  th, td { white-space: normal; overflow-wrap: normal }
  td.figure { white-space: nowrap }
}
)css";

}  // namespace peakbench::results
