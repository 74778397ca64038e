import type { ReactElement } from 'react';
import type { Place } from '../../../shared/support/place';
import { CodeView } from '../../components/code-view';
import { useWorkingCopy } from '../../store/workspace/working-copy';

export function CodePreview({ place: { file, line } }: { readonly place: Place }): ReactElement {
  const text = useWorkingCopy(({ tree }) => tree.source.files.get(file)) ?? '';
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
