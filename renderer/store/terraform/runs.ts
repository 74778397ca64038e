import { create } from 'zustand';
import type {
  TerraformCommand,
  TerraformRequest,
  TerraformResult,
  TerraformSurvey,
} from '../../../shared/api/terraform';
import { ask } from '../host';
import { obtainTrust } from './trust';

const mostLines = 5000;

interface TerraformState extends Omit<TerraformRequest, 'command'> {
  readonly survey: TerraformSurvey | null;
  readonly running: TerraformCommand | null;
  readonly output: readonly string[];
  readonly last: { readonly command: TerraformCommand; readonly result: TerraformResult } | null;
}

export const useTerraform = create<TerraformState>(() => ({
  survey: null,
  root: '',
  workspace: '',
  varFiles: [],
  running: null,
  output: [],
  last: null,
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

export async function run(command: TerraformCommand): Promise<void> {
  const { root, workspace, varFiles } = useTerraform.getState();
  if (!(await obtainTrust())) return;
  useTerraform.setState({ running: command, output: [], last: null });
  try {
    const choices = command === 'plan' ? { workspace, varFiles } : { workspace: '', varFiles: [] };
    useTerraform.setState({
      last: { command, result: await ask('terraform.run', { command, root, ...choices }) },
    });
  } finally {
    useTerraform.setState({ running: null });
  }
}
