import { inProject } from '../../../shared/diagnostics/origin';
import type { TextChange } from '../../../shared/modules/tree/editor';
import { projectFileName } from '../../../shared/project/schema';
import { discard } from '../edit/modules';
import { inOneStep } from '../edit/stamp';
import { editProject, useDocument } from '../workspace/working-copy';
import { writeModules } from './code';
import { editedText, goesWithCode, noticeOutsideChange } from './project';

// A moved start means little without the project's record of it, so the two are written or dropped as one.

/** The project's change, if it must be written with the code's. */
export function projectChange(): TextChange[] {
  const before = useDocument.getState().stored.text;
  return goesWithCode() ? [{ path: projectFileName, before, after: editedText() }] : [];
}

export async function writeWithProject(changes: readonly TextChange[]): Promise<void> {
  const [{ file }, [joint]] = [useDocument.getState(), projectChange()];
  const settle = (): void => {
    if (joint)
      useDocument.setState({ stored: { text: joint.after, file, problem: null }, rival: null, typing: null });
  };
  try {
    await writeModules(changes, joint && { change: joint, onWritten: settle });
  } catch (error) {
    if (joint) await noticeOutsideChange();
    throw error;
  }
}

export function discardWithProject(changes: readonly TextChange[]): void {
  const isJoint = goesWithCode();
  inOneStep(() => {
    discard(changes);
    const value = useDocument.getState().stored.file?.schedulesInCode;
    if (isJoint) editProject([{ origin: inProject('schedulesInCode'), value }]);
  });
}
