import { joinPath, lastPartOf } from '../../support/paths';
import { moveToFile } from '../design/blocks';
import { renameVariable } from '../design/rename';
import { moveVariable } from '../design/variables';
import type { Declaration, Module, Placed } from '../tree/module';
import { fileNames, isSnakeCase } from '../tree/principles';
import type { CodeFix } from './rule';
import { scopeOf } from './scope';

/** Never safe, because callers outside the tree still use the old name. */
export function renameFixes(module: Module, from: string, to: string): CodeFix[] {
  if (!isSnakeCase(to) || scopeOf(module).variables.has(`var.${to}`)) return [];
  return [{ label: `Rename to ${to}`, isSafe: false, apply: renameVariable(module.folder, from, to) }];
}

/** A comment for the whole file would stop covering what is moved. */
const canLeave = ({ file }: Placed): boolean => !file.text.includes('-ignore-file');

export function moveFix({ folder }: Module, variable: Declaration, fileName: string): CodeFix {
  return {
    label: `Move it to ${fileName}`,
    isSafe: canLeave(variable),
    apply: moveVariable(folder, variable.name, fileName),
  };
}

export const isInVersionsFile = ({ file }: Placed): boolean => lastPartOf(file.path) === fileNames.versions;

/** For a requirement that is not in terraform.tf. */
export function moveSettingsFix({ folder, settings }: Module, { file, block: inner }: Placed): CodeFix {
  const block =
    settings.find(
      (each) => each.file === file && each.block.start <= inner.start && inner.end <= each.block.end,
    )?.block ?? inner;
  return {
    label: `Move the terraform block to ${fileNames.versions}`,
    isSafe: canLeave({ file, block }),
    apply: (editor) => {
      const path = joinPath(folder, fileNames.versions);
      if (file.items.length === 1 && file.problems.length === 0 && editor.textOf(path) === undefined) {
        editor.write(path, file.text);
        return editor.write(file.path, null);
      }
      moveToFile(editor, folder, fileNames.versions, { file, block });
    },
  };
}
