export const STYLE = `
:root { color-scheme: light dark;
  --page: light-dark(#f7f7f5, #14161a); --card: light-dark(#fff, #1d2026); --ink: light-dark(#1d2026, #e6e7ea);
  --soft: light-dark(#5c626e, #9da3af); --rule: light-dark(#dfe0e3, #333842);
  --good: light-dark(#17703c, #6fd095); --warn: light-dark(#8f5400, #f0b65c); --bad: light-dark(#b3261e, #ff8f87); }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2rem 1rem 3rem; max-width: 62rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 2rem; line-height: 1.2; text-transform: capitalize; color: var(--tone); }
h2 { margin: 2rem 0 .6rem; font-size: 1.1rem; }
h3 { margin: 0; font-size: 1rem; }
p, ul { margin: .5rem 0 0; }
ul { padding-left: 1.2rem; }
a { color: inherit; text-decoration-color: var(--rule); }
code, pre { font: .92em/1.5 ui-monospace, monospace; }
small, .soft { color: var(--soft); font-weight: 400; }
small { display: block; }
header, article, .card { background: var(--card); border: 1px solid var(--rule); border-radius: 8px; }
header, article { padding: 1rem 1.2rem; border-left: 4px solid var(--tone, var(--rule)); }
article { margin-bottom: .7rem; }
ul.card { padding: .8rem 1rem .8rem 2.2rem; }
.prose { white-space: pre-wrap; }
.ship, .agree, .clean { --tone: var(--good); }
.fix, .major, .repaired { --tone: var(--warn); }
.rethink, .blocker, .dispute, .dead, .unstructured { --tone: var(--bad); }
.undecided, .minor, .nit, .neutral, .found { --tone: var(--soft); }
.tag { display: inline-block; padding: 0 .5em; border-radius: 4px; font-size: .82rem; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, transparent); }
div.card { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: .5rem .8rem; text-align: left; vertical-align: top; }
thead th { font-size: .85rem; }
tbody tr { border-top: 1px solid var(--rule); }
tbody th { font-weight: 400; }
.wide { min-width: 16rem; overflow-wrap: anywhere; }
.whole { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
pre { margin: .6rem 0 0; padding: .4rem 0; overflow-x: auto; background: var(--page); border-radius: 6px; }
pre span { display: block; padding: 0 .7rem; }
pre .here { background: color-mix(in srgb, var(--tone, var(--soft)) 15%, transparent); }
.votes { padding: 0; list-style: none; font-size: .92rem; }
.votes li { margin-top: .25rem; }
@media (max-width: 44rem) {
  body { padding: 1rem .6rem 2rem; }
  header, article { padding: .8rem; }
  thead, td:empty { display: none; }
  table, tbody, tr, th, td { display: block; overflow-wrap: anywhere; }
  tbody tr { padding: .5rem 0; }
  tbody tr:first-child { border-top: 0; }
  th, td { padding: .15rem .8rem; }
  .wide { min-width: 0; }
  td[data-label]:not(:empty) { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: baseline; }
  td[data-label]::before { content: attr(data-label); margin-right: auto; color: var(--soft); white-space: normal; }
  pre { white-space: pre-wrap; }
  pre span { padding-left: 7.7ch; text-indent: -7ch; }
}
`;
