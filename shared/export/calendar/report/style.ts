import { html, type Html } from './html';

// Nothing has its meaning from a colour, so the page prints in black and white.
export const style: Html = html`<style>
  @page {
    margin: 15mm 14mm;
    @bottom-right {
      content: counter(page) ' / ' counter(pages);
      font: 8pt sans-serif;
    }
  }
  body {
    max-width: 60rem;
    margin: 2rem auto;
    padding: 0 1rem;
    background: #fff;
    color: #1b1b1b;
    font:
      14px/1.4 'Segoe UI',
      system-ui,
      sans-serif;
    font-variant-numeric: tabular-nums;
  }
  h1 {
    margin: 0;
    font-size: 1.8em;
    overflow-wrap: anywhere;
  }
  h2 {
    margin: 1.5em 0 0.4em;
    border-bottom: 1.5px solid #1b1b1b;
    font-size: 1.2em;
  }
  h3 {
    margin: 1.1em 0 0.1em;
    font-size: 1em;
  }
  h2,
  h3,
  h2 + p {
    break-after: avoid;
  }
  p {
    margin: 0.4em 0;
    overflow-wrap: anywhere;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  tr {
    break-inside: avoid;
  }
  th,
  td {
    padding: 0.2em 0.8em 0.2em 0;
    border-bottom: 1px solid #d4d4d4;
    text-align: left;
    vertical-align: top;
  }
  td {
    min-width: 4.5em;
    overflow-wrap: anywhere;
  }
  thead th,
  .aside {
    color: #555;
    font-size: 0.9em;
  }
  .aside {
    font-weight: 400;
  }
  .name {
    display: inline-block;
    font-size: 0.92em;
  }
  .whole {
    white-space: nowrap;
  }
  .named td:first-child {
    width: 22%;
    font-weight: 600;
  }
  .installs td:nth-child(-n + 2) {
    width: 30%;
  }
  .installs td:nth-child(3) {
    white-space: nowrap;
  }
  .month {
    table-layout: fixed;
  }
  .month th:nth-child(1) {
    width: 17.5em;
  }
  .month th:nth-child(2) {
    width: 10em;
  }
  .month th:nth-child(3) {
    width: 6.5em;
  }
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em 2.5em;
    margin: 1em 0;
  }
  .figures b {
    display: block;
    font-size: 1.6em;
    line-height: 1.2;
  }
  .ring {
    display: inline-block;
    min-width: 1.3em;
    border: 1px solid;
    border-radius: 3px;
    font-size: 0.85em;
    font-weight: 700;
    line-height: 1.25;
    text-align: center;
  }
  .glance {
    margin-bottom: 0.6em;
    table-layout: fixed;
    font-size: 0.8em;
  }
  .glance th,
  .glance td {
    min-width: 0;
    height: 2em;
    padding: 0;
    border: 1px solid #d4d4d4;
    line-height: 1.05;
    text-align: center;
    vertical-align: middle;
  }
  .glance th:first-child {
    width: 6.4em;
    padding-left: 0.3em;
    text-align: left;
  }
  .glance td {
    font-weight: 700;
  }
  .glance .weekend {
    background: #f0f0f0;
    print-color-adjust: exact;
  }
  .glance .none {
    border: 0;
  }
  .glance .frozen,
  .key.frozen {
    background-image: repeating-linear-gradient(135deg, #999 0 1px, transparent 1px 4px);
    text-shadow: 0 0 2px #fff;
    print-color-adjust: exact;
  }
  .glance .tuesday::before,
  .key.tuesday::before {
    content: '◇';
    font-weight: 400;
  }
  .key.frozen {
    border: 1px solid #999;
  }
  .key {
    display: inline-block;
    min-width: 1.2em;
    text-align: center;
  }
  @media print {
    body {
      max-width: none;
      margin: 0;
      padding: 0;
      font-size: 9pt;
    }
  }
</style>`;
