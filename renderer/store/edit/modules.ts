import { changesBetween, type Operation } from '../../../shared/modules/tree/editor';
import { messageOf } from '../../../shared/support/user-error';
import { tell } from '../ui';
import { applyChange, typeChange, type WorkspaceChange } from '../workspace/change';
import { codeTools } from '../workspace/code-tools';
import { useWorkingCopy, type WorkingCopy } from '../workspace/working-copy';

function changeBy(operation: Operation, start: WorkingCopy): WorkspaceChange {
  const { tree, file } = codeTools().design(start.tree, start.file, operation);
  return { changes: changesBetween(start.tree.source.files, tree.source.files), tree, file };
}

/** Makes one undoable step, or throws and changes nothing. */
export function commit(operation: Operation): void {
  applyChange(changeBy(operation, useWorkingCopy.getState()));
}

/** For a click: a refusal is shown as a message. False if there was one. */
export function change(make: () => Operation): boolean {
  try {
    commit(make());
    return true;
  } catch (error) {
    tell('error', messageOf(error));
    return false;
  }
}

/** For a keystroke. The operation is performed on the files as they were before the first in this field. */
export function retype(field: object, make: () => Operation): void {
  typeChange(field, (start) => changeBy(make(), start));
}
