import { create } from 'zustand';
import type {
  TerraformCommand,
  TerraformRequest,
  TerraformResult,
  TerraformSurvey,
} from '../../../shared/api/terraform';
import { changesBetween } from '../../../shared/modules/tree/editor';
import { refreshCode } from '../disk/code';
import { ask } from '../host';
import { useWorkingCopy, type WorkingCopy } from '../workspace/working-copy';
import { obtainTrust } from './trust';

const mostLines = 5000;

interface TerraformState extends Omit<TerraformRequest, 'command'> {
  readonly survey: TerraformSurvey | null;
  readonly running: TerraformCommand | null;
  readonly output: readonly string[];
  readonly last: { readonly command: TerraformCommand; readonly result: TerraformResult } | null;
  /** The command whose result was dropped, because the code has changed since. */
  readonly outdated: TerraformCommand | null;
}

export const useTerraform = create<TerraformState>(() => ({
  survey: null,
  root: '',
  workspace: '',
  varFiles: [],
  running: null,
  output: [],
  last: null,
  outdated: null,
}));

export function resetTerraform(): void {
  useTerraform.setState(useTerraform.getInitialState());
}

/** Looks for the program and the root modules. It runs nothing. */
export async function survey(preferredRoot: string): Promise<void> {
  const found = await ask('terraform.survey', null);
  useTerraform.setState(({ root, varFiles, running }) => ({
    survey: found,
    root: running
      ? root
      : ([root, preferredRoot].find((each) => found.roots.includes(each)) ?? found.roots[0] ?? ''),
    varFiles: varFiles.filter((file) => found.varFiles.includes(file)),
  }));
}

export function appendOutput(line: string): void {
  useTerraform.setState(({ output }) => ({ output: [...output.slice(-mostLines), line] }));
}

/** What was said of one root module is not true of the next. */
export function chooseRoot(root: string): void {
  if (root !== useTerraform.getState().root)
    useTerraform.setState({ root, output: [], last: null, outdated: null });
}

const hasCodeChanged = (now: WorkingCopy, before: WorkingCopy): boolean =>
  (now.storedCode !== before.storedCode && changesBetween(before.storedCode, now.storedCode).length > 0) ||
  (now.tree !== before.tree && changesBetween(before.tree.source.files, now.tree.source.files).length > 0);

/** A verdict holds only for the code that it was given on. */
export function outdateLastRun(): void {
  const { last } = useTerraform.getState();
  if (last) useTerraform.setState({ last: null, outdated: last.command });
}

/** Returns the way to stop. */
export function followCodeForRuns(): () => void {
  return useWorkingCopy.subscribe((now, before) => {
    if (useTerraform.getState().last && hasCodeChanged(now, before)) outdateLastRun();
  });
}

export async function run(command: TerraformCommand): Promise<void> {
  const { root, workspace, varFiles } = useTerraform.getState();
  if (!(await obtainTrust()) || useTerraform.getState().running) return;
  useTerraform.setState({ running: command, output: [], last: null, outdated: null });
  try {
    // Otherwise a change from before the run could be noticed after it, and pass for a later one.
    await refreshCode();
    const before = useWorkingCopy.getState();
    const choices = command === 'plan' ? { workspace, varFiles } : { workspace: '', varFiles: [] };
    const result = await ask('terraform.run', { command, root, ...choices });
    const writesFiles = command === 'fmt' || command === 'init';
    await refreshCode();
    useTerraform.setState({ last: { command, result } });
    if (!writesFiles && hasCodeChanged(useWorkingCopy.getState(), before)) outdateLastRun();
  } finally {
    useTerraform.setState({ running: null });
  }
}
