import { gapMark } from '../../../evaluate/terraform/text';

/** A part of a string that was put together. */
export interface TextStretch {
  readonly text: string;
  /** Written in the template itself, rather than put into it. */
  readonly isLiteral: boolean;
}

/** A value that was put in is likelier to be meant than the text around it, and an empty one likeliest. An unknown one cannot be. */
function rankOf({ text, isLiteral }: TextStretch): number {
  if (text === gapMark) return 3;
  return isLiteral ? 2 : Number(text !== '');
}

function oneChanged(stretches: readonly TextStretch[], wanted: string): string[] | undefined {
  const texts = stretches.map(({ text }) => text);
  const old = texts.join('');
  let [head, tail] = [0, 0];
  while (head < old.length && old[head] === wanted[head]) head++;
  while (tail < old.length && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  let offset = 0;
  const [best] = stretches
    .flatMap((stretch, index) => {
      const [before, after] = [offset, old.length - (offset += stretch.text.length)];
      const fits = before <= head && after <= tail && before + after <= wanted.length;
      return fits
        ? [{ index, rank: rankOf(stretch), text: wanted.slice(before, wanted.length - after) }]
        : [];
    })
    .sort((a, b) => a.rank - b.rank);
  return best && texts.map((text, index) => (index === best.index ? best.text : text));
}

function digitsChanged(stretches: readonly TextStretch[], wanted: string): string[] | undefined {
  const shapeOf = (text: string): string => text.replace(/\d/g, '0');
  if (shapeOf(stretches.map(({ text }) => text).join('')) !== shapeOf(wanted)) return undefined;
  let offset = 0;
  return stretches.map(({ text }) => wanted.slice(offset, (offset += text.length)));
}

/** The text of each stretch that gives the wanted string: one of them changes, or only digits do. */
export function fit(stretches: readonly TextStretch[], wanted: string): string[] | undefined {
  return oneChanged(stretches, wanted) ?? digitsChanged(stretches, wanted);
}
