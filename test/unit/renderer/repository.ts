import { readFiles } from '../../support/folders';
import { configuration } from '../../support/paused-code';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';
import { openWindow } from '../../support/window';

export const projectText = (changes = {}) =>
  JSON.stringify(
    project([schedule({ name: 'one' }), schedule({ name: 'two', durationMinutes: 200 })], {
      rings: ['test'],
      ringOf: { solo: 'test' },
      ...changes,
    }),
    null,
    2,
  );

/** Two schedules in the project, two that share a module, one by itself, and a module without any. */
export const repository = {
  ...readFiles('test/fixtures/estate'),
  'solo/main.tf': configuration({}, { label: 'this', name: '"solo"' }),
  'disk/main.tf': 'variable "size" {}\n\nvariable "tier" {}\n\noutput "bytes" {\n  value = var.size\n}\n',
  'patchwindow.json': projectText(),
};

/** The files with some text replaced. Each replacement is a path, the text that is there, and the new one. */
export function edited(...replacements) {
  const files = { ...repository };
  for (const [path, from, to] of replacements) {
    if (!files[path].includes(from)) throw new Error(`${path} does not hold ${from}.`);
    files[path] = files[path].replaceAll(from, to);
  }
  return files;
}

export const lengthOfOne = (minutes) => ['patchwindow.json', ': 235', `: ${minutes}`];
export const lengthOfProd = (text) => ['terraform.tfvars', '03:30', text];
export const sizeNamed = (name) => ['disk/main.tf', 'size', name];
export const projectIn = (files) => JSON.parse(files['patchwindow.json']);

export const open = (files = repository) => openWindow(scratch(files));
