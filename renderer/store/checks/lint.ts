import { useMemo } from 'react';
import { create } from 'zustand';
import { worstFirst } from '../../../shared/diagnostics/finding';
import type { LintOptions } from '../../../shared/modules/lint/lint';
import type { CodeFinding } from '../../../shared/modules/lint/rule';
import { useModuleView } from '../views/module-view';

interface LintState {
  readonly options: LintOptions;
  /** What is wrong with the settings file or a file that it names. */
  readonly problem: string | null;
  /** By module folder. In a large tree, those of modules out of sight follow a moment later. */
  readonly findings: ReadonlyMap<string, readonly CodeFinding[]>;
  readonly isComplete: boolean;
}

export const useLint = create<LintState>(() => ({
  options: { off: [], types: [] },
  problem: null,
  findings: new Map(),
  isComplete: false,
}));

const none: readonly CodeFinding[] = [];

export const useModuleFindings = (folder: string): readonly CodeFinding[] =>
  useLint(({ findings }) => findings.get(folder) ?? none);

/** Errors first. Within a severity, those of the module in the editor lead. */
export function useLintProblems(): CodeFinding[] {
  const findings = useLint((state) => state.findings);
  const folder = useModuleView((state) => state.folder);
  return useMemo(() => {
    const folders = [...findings.keys()].sort().sort((a, b) => Number(b === folder) - Number(a === folder));
    return worstFirst(folders.flatMap((each) => findings.get(each) ?? []));
  }, [findings, folder]);
}
