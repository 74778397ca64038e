import { joinPath, lastPartOf } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { replaceCode } from '../../syntax/hcl/edit';
import { comment } from '../../syntax/hcl/nodes';
import { printHcl, printKey } from '../../syntax/hcl/print';
import { descendantsOf } from '../../syntax/hcl/query';
import type { TreeEditor, Operation } from '../tree/editor';
import { named } from '../tree/module';
import { fileNames, hasPrefix, lowestTerraformVersion, purposeOf } from '../tree/principles';
import { isSkipped } from '../tree/tree';
import { wrapperHeading } from '../tree/wrapper-heading';
import { namesOf } from './code';
import { markdownText, refreshReadme } from './readme';
import { renameVariable } from './rename';
import { setTerraformFloor } from './versions';

export interface ModulePlan {
  readonly role: 'brick' | 'wrapper';
  /** The folder to make it in. */
  readonly parent: string;
  readonly provider: string;
  readonly family: string;
  readonly category: string;
  readonly purpose: string;
  readonly summary: string;
  /** A Brick to start from. */
  readonly from?: { readonly name: string; readonly files: ReadonlyMap<string, string> } | undefined;
}

const nameParts = ['provider', 'family', 'category', 'purpose'] as const;
const spelled = (typed: string): string =>
  typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');

const moduleNameOf = (plan: ModulePlan): string =>
  ['terraform', ...nameParts.map((part) => spelled(plan[part]) || '…')].join('-');
export const folderFor = (plan: ModulePlan): string =>
  joinPath(plan.parent.trim() || '.', moduleNameOf(plan));

// A device's name, with any extension; a dot or space at the end; more than 255 characters.
const refusedByWindows = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)|[. ]$|^.{256}/i;

/** One that the designer will find again, on any system. */
export function requireUsablePath(path: string): void {
  if (path !== '.' && path.split('/').some((part) => isSkipped(part) || !/^[^<>:"|?*\p{Cc}]+$/u.test(part)))
    throw new UserError(
      `${path} cannot be used. Give a path inside the open folder, with no hidden folder in it.`,
    );
  const refused = path.split('/').find((part) => part !== '.' && refusedByWindows.test(part));
  if (refused)
    throw new UserError(`Windows cannot have a file or folder named "${refused}". Choose another name.`);
}

function requireGoodName(plan: ModulePlan): void {
  for (const part of nameParts) {
    // A hyphen in an earlier part would move the start of the purpose.
    const pattern = part === 'purpose' ? /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/ : /^[a-z0-9]+$/;
    if (!pattern.test(spelled(plan[part])))
      throw new UserError(
        `The ${part} is ${part === 'purpose' ? 'one or more words, starting with a letter,' : 'one word'} of letters and digits.`,
      );
  }
}

/** The copy gets its own purpose and its own mark among the tags. */
function copyBrick(editor: TreeEditor, folder: string, from: NonNullable<ModulePlan['from']>): void {
  const old = purposeOf(from.name, []);
  const purpose = purposeOf(lastPartOf(folder), []);
  for (const [name, text] of from.files)
    editor.write(joinPath(folder, name.replace(`-${old}.tf`, `-${purpose}.tf`)), text);
  for (const name of namesOf(editor.module(folder).variables).filter((each) => hasPrefix(each, old)))
    renameVariable(folder, name, purpose + name.slice(old.length))(editor);
  const module = editor.module(folder);
  const tags = named(module.locals, 'tags');
  const mark =
    tags &&
    descendantsOf(tags.attribute.value).find((node) => node.kind === 'text' && node.value === from.name);
  if (tags && mark) editor.edit(tags.file, replaceCode(tags.file, mark, printKey(module.name)));
}

export function createModule(plan: ModulePlan): Operation {
  return (editor) => {
    requireGoodName(plan);
    const [name, folder] = [moduleNameOf(plan), folderFor(plan)];
    requireUsablePath(folder);
    if (
      [...editor.tree.source.files.keys()].some((path) =>
        path.toLowerCase().startsWith(`${folder.toLowerCase()}/`),
      )
    )
      throw new UserError(`There is a module in ${folder} already.`);
    const summary = plan.summary.trim();
    if (plan.from) {
      copyBrick(editor, folder, plan.from);
    } else {
      const heading = printHcl([comment(summary || name)]);
      editor.write(
        joinPath(folder, fileNames.main),
        plan.role === 'wrapper' ? `${wrapperHeading}\n${heading}` : heading,
      );
      if (plan.role === 'brick') setTerraformFloor(folder, lowestTerraformVersion)(editor);
    }
    editor.write(
      joinPath(folder, fileNames.readme),
      `# ${name}\n${summary && `\n${markdownText(summary)}\n`}`,
    );
    refreshReadme(folder)(editor);
  };
}
