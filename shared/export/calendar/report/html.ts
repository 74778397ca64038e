/** Markup that is safe to put in a page. Only `html` makes it. */
export interface Html {
  readonly markup: string;
}

export type HtmlContent = Html | string | number | false | null | undefined | readonly HtmlContent[];

const isSeveral = (content: HtmlContent): content is readonly HtmlContent[] => Array.isArray(content);

/** The one place where text becomes markup. */
function markupOf(content: HtmlContent): string {
  if (isSeveral(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.markup;
  return String(content)
    .replace(/(?!\n)\p{Cc}/gu, ' ')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Every value is escaped, unless it came from here. The source's indentation is dropped. */
export function html(literals: TemplateStringsArray, ...values: readonly HtmlContent[]): Html {
  const pieces = literals.map((literal, index) => literal.replace(/\n +/g, '\n') + markupOf(values[index]));
  return { markup: pieces.join('') };
}

/** A column whose cells are all empty is left out. `kind` is a class. */
export function table(
  kind: string,
  headings: readonly string[],
  rows: readonly (readonly HtmlContent[])[],
): Html {
  const used = headings.map((_, column) => rows.some((row) => markupOf(row[column]) !== ''));
  const shown = <Cell>(cells: readonly Cell[]): Cell[] => cells.filter((_, column) => used[column]);
  return html`<table class="${kind}">
    <thead>
      <tr>
        ${shown(headings).map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${shown(row).map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export function section(title: string, ...content: readonly HtmlContent[]): Html {
  return html`<section>
    <h2>${title}</h2>
    ${content}
  </section>`;
}

export const paragraph = (content: HtmlContent): Html => html`<p>${content}</p>`;
export const aside = (content: HtmlContent): Html => html`<div class="aside">${content}</div>`;
/** Text that is not broken across lines. */
export const whole = (text: string): Html => html`<span class="whole">${text}</span>`;

/** Names in a row, with line breaks between them rather than at their hyphens. */
export function names(items: readonly string[]): HtmlContent {
  return items.map((item, index) => [
    html`<span class="name">${item}${index < items.length - 1 && ','}</span>`,
    ' ',
  ]);
}
