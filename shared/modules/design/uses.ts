import { UserError } from '../../support/user-error';
import { listFirstFew } from '../../support/words';
import { pathAndLineOf } from '../../syntax/hcl/query';
import { traversalsBelow, type Traversal } from '../../syntax/hcl/references';
import type { HclFile } from '../../syntax/hcl/syntax';
import type { Module, Placed } from '../tree/module';

export interface Mention {
  readonly file: HclFile;
  readonly traversal: Traversal;
}

/** Where the files refer to something, such as `var.tags`, or to a part of it. */
export function mentionsIn(files: readonly HclFile[], address: string): Mention[] {
  const keys = address.split('.');
  return files
    .filter(({ text }) => text.includes(keys.at(-1) ?? ''))
    .flatMap((file) =>
      traversalsBelow(file)
        .filter(({ steps }) => keys.every((key, depth) => steps[depth]?.key === key))
        .map((traversal) => ({ file, traversal })),
    );
}

export function isWithin({ file, traversal }: Mention, { file: own, block }: Placed): boolean {
  return file === own && traversal.start >= block.start && traversal.end <= block.end;
}

/** Refuses to go on while anything but the declaration itself refers to it. */
export function requireUnused(module: Module, address: string, declaration: Placed): void {
  const places = mentionsIn(module.files, address)
    .filter((mention) => !isWithin(mention, declaration))
    .map(({ file, traversal }) => pathAndLineOf(file, traversal));
  if (places.length > 0)
    throw new UserError(`${address} is still used, at ${listFirstFew(places, 3)}. Change that first.`);
}

export function requireComplete(module: Module): void {
  if (!module.isComplete)
    throw new UserError(
      `A file of ${module.name} has a syntax error, is JSON or cannot be read, so not every use can be found.`,
    );
}
