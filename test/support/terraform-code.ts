import { readRootsInSteps } from '../../shared/code/read/read-roots';
import { RootReader } from '../../shared/code/read/root-reader';
import { Unknown } from '../../shared/evaluate/datum';
import { perform } from '../../shared/modules/tree/editor';
import { ModuleTree } from '../../shared/modules/tree/tree';
import { finish } from '../../shared/support/steps';

const wantedTypes = /^(terraform_data|azurerm_job|Microsoft\.Jobs\/.*|acme\/job\/azurerm)$/;
const wants = (_, type) => wantedTypes.test(type);

/** The roots of some files. `asked` collects the paths that were read. */
export function rootsOf(files, options = {}) {
  const { varFiles, values, only, asked } = {
    varFiles: [],
    values: {},
    only: undefined,
    asked: [],
    ...options,
  };
  const entries = Object.entries<string | null>(files);
  const texts = new Map(entries.filter(([, text]) => text !== null));
  const unreadable = new Map(
    entries.filter(([, text]) => text === null).map(([path]) => [path, `${path} is not text.`]),
  );
  const source = { name: 'source', files: texts, unreadable };
  const { roots } = finish(readRootsInSteps(source, () => ({ varFiles, values }), { wants, only }));
  asked.push(...roots.flatMap((root) => new RootReader(source, { wants }).read(root).asked));
  return roots.filter(({ language }) => language === 'terraform');
}

export const foundIn = (files, inputs = {}) => rootsOf(files, inputs).flatMap(({ resources }) => resources);

/** An unknown as its cause in angle brackets, among the known parts of its string. */
export function shown(datum) {
  if (datum instanceof Unknown) {
    const { cause, parts } = datum;
    const detail = {
      input: cause['name'],
      reference: `${cause['address']} ${cause['attribute']}`,
      clock: cause['isStored'] && 'stored',
    }[cause.kind];
    return parts ? parts.map(shown).join('') : `<${detail || cause.kind}>`;
  }
  if (Array.isArray(datum)) return datum.map(shown);
  if (typeof datum !== 'object' || datum === null) return datum;
  return Object.fromEntries(Object.entries(datum).map(([key, part]) => [key, shown(part)]));
}

export function after(files, operation) {
  const tree = new ModuleTree({ name: 'source', files: new Map(Object.entries<string>(files)) });
  return Object.fromEntries(perform(tree, operation).source.files);
}

/** The lines that went and came, without their alignment, and each with its file unless that is main.tf. */
export function changedLines(before, later) {
  const linesOf = (text = '') => text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
  const only = (sign, path, mine, theirs) =>
    mine.flatMap((line) => {
      const index = theirs.indexOf(line);
      if (index >= 0) theirs.splice(index, 1);
      return index >= 0 || line === '' ? [] : [`${path === 'main.tf' ? '' : `${path} `}${sign} ${line}`];
    });
  return Object.keys(before).flatMap((path) => [
    ...only('-', path, linesOf(before[path]), linesOf(later[path])),
    ...only('+', path, linesOf(later[path]), linesOf(before[path])),
  ]);
}

export const job = (body, label = 'a') => `resource "azurerm_job" "${label}" {\n${body}\n}\n`;
