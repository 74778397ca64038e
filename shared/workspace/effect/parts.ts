import { readingsOf } from '../../code/code-schedule';
import type { Root } from '../../code/resource-instance';
import { projectAlone, workspaceOf, type Workspace } from '../workspace';

/** One side of a comparison within a folder: its project, or a root in one environment. */
export type Part = { readonly kind: 'project' } | { readonly kind: 'root'; readonly key: string };

/** It is what `diff` loads when it is given that file or root. */
export function partOf({ contents, source, inCode }: Workspace, part: Part): Workspace {
  if (part.kind === 'project') return projectAlone(contents);
  const isOfPart = ({ root }: { readonly root: Root }): boolean => root.key === part.key;
  const selection = { home: '.', base: '.', isPartial: true, inputs: { varFiles: [], values: {} } };
  return workspaceOf(
    { ...contents, selection },
    {
      source,
      inCode: {
        ...inCode,
        roots: inCode.roots.filter((root) => isOfPart({ root })),
        schedules: inCode.schedules.flatMap(readingsOf).filter(isOfPart),
        unjoined: inCode.unjoined.filter(isOfPart),
      },
    },
  );
}
