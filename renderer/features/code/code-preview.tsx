import type { ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/import/code-schedule';
import { CodeView } from '../../components/code-view';
import { useModules } from '../../store/modules';
import { useUi } from '../../store/ui';

/** The file that the user last asked about, or else the one that declares the schedule. */
export function CodePreview({ code }: { readonly code: CodeSchedule }): ReactElement {
  const { file, line } = useUi(({ shownPlace }) => shownPlace) ?? code.found.placeOf([]);
  const text = useModules(({ tree }) => tree.source.files.get(file)) ?? '';
  const offset = text
    .split('\n')
    .slice(0, line - 1)
    .reduce((sum, each) => sum + each.length + 1, 0);
  return (
    <div className="file-content">
      <div className="file-heading">
        <code>{`${file}:${line}`}</code>
      </div>
      <CodeView key={file} label="Source code" fileName={file} text={text} offset={offset} isMarked />
    </div>
  );
}
