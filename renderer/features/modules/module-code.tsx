import { Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { fileNames } from '../../../shared/modules/tree/principles';
import { unique } from '../../../shared/support/collections';
import { folderOf, joinPath, lastPartOf } from '../../../shared/support/paths';
import { choicesOf, Dropdown } from '../../components/choices';
import { CodeView } from '../../components/code-view';
import { useModuleView } from '../../store/views/module-view';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import type { TabProps } from './props';

/** The module's files as they would be saved. */
export function ModuleCode({ tree, module }: TabProps): ReactElement {
  const { files } = tree.source;
  const place = useModuleView((state) => (state.place && files.has(state.place.path) ? state.place : null));
  const stored = useWorkingCopy((state) => state.storedCode);
  const [isDiff, setDiff] = useState(false);
  const own = [...files.keys()].filter((each) => folderOf(each) === module.folder).sort();
  const main = joinPath(module.folder, fileNames.main);
  const path = place?.path ?? (files.has(main) ? main : (module.files[0]?.path ?? ''));
  const labelOf = (each: string): string =>
    `${own.includes(each) ? lastPartOf(each) : each}${stored.get(each) === files.get(each) ? '' : ' (changed)'}`;
  return (
    <section className="preview" aria-label="Code">
      <div className="row code-toolbar">
        <Dropdown
          label="File"
          choices={choicesOf(unique([...own, path]), labelOf)}
          value={path}
          onChange={(chosen) => useModuleView.setState({ place: { path: chosen, offset: 0 } })}
        />
        <Checkbox label="Changes only" checked={isDiff} onChange={() => setDiff(!isDiff)} />
      </div>
      <div className="preview-body">
        <CodeView
          key={path}
          label="Module code"
          fileName={path}
          text={files.get(path) ?? ''}
          before={isDiff ? (stored.get(path) ?? '') : null}
          offset={isDiff ? undefined : place?.offset}
        />
      </div>
    </section>
  );
}
