import type { ReactElement } from 'react';
import { layoutNeedsEmbed } from '../../../shared/checks/rules/layout-needs-embed';
import { isError } from '../../../shared/diagnostics/finding';
import { inProject } from '../../../shared/diagnostics/origin';
import { exportedRoots, exportOptions } from '../../../shared/export/options';
import { replacementNotice } from '../../../shared/export/replacement';
import { formatTraits, languageOf, targetOf } from '../../../shared/project/export-formats';
import {
  exportFormats,
  exportLayouts,
  type ExportFormat,
  type ProjectFile,
} from '../../../shared/project/schema';
import { counted } from '../../../shared/support/words';
import { choicesOf, Dropdown } from '../../components/choices';
import { EmptyState } from '../../components/empty-state';
import { TextInput } from '../../components/field';
import { FileBrowser } from '../../components/file-browser';
import { useChecks } from '../../store/checks/findings';
import { edit, setValue } from '../../store/edit/values';
import { shelvedFolders } from '../../store/views/shelf';
import { useProject } from '../../store/workspace/derived';
import { ProblemList } from '../problems/problem-list';
import { ExportEffect } from './export-effect';
import { Notice } from './notice';
import { AddRootButton, RootList } from './root-list';
import { useExportPreview } from './use-export-preview';
import { WriteButton } from './write-button';

const layoutLabels = { root: 'A new root module', embed: 'Add to my root module (embed)' };
const formats = choicesOf(exportFormats, (format) => formatTraits[format].label);
const layouts = choicesOf(exportLayouts, (layout) => layoutLabels[layout]);

/** Each language has a folder of its own, as with `export --format`. In one folder, each would delete the other. */
function changeFormat(file: ProjectFile, format: ExportFormat): void {
  shelvedFolders.set(languageOf(targetOf(file)).name, file.export?.out);
  edit([
    { origin: inProject('export', 'format'), value: format },
    { origin: inProject('export', 'out'), value: shelvedFolders.get(formatTraits[format].language.name) },
  ]);
}

export function ExportView(): ReactElement {
  const { file } = useProject();
  const { format, layout, out } = exportOptions(file);
  const checks = useChecks();
  // The window has no flag that could still give the layout.
  const errors = checks.ofProject.filter((each) => isError(each) || each.code === layoutNeedsEmbed.code);
  const { live, isCurrent, refresh } = useExportPreview(file, checks.isCurrent && errors.length === 0);
  const preview = live?.preview;
  const replaced = preview && replacementNotice(preview.changes);
  const notices = [...(replaced ? [replaced] : []), ...(preview?.notices ?? [])];

  return (
    <div className="export-view">
      <div className="export-options">
        <div className="labelled">
          Format
          <Dropdown
            label="Format"
            choices={formats}
            value={format}
            onChange={(value) => changeFormat(file, value)}
          />
        </div>
        {formatTraits[format].canEmbed && (
          <div className="labelled">
            Layout
            <Dropdown
              label="Layout"
              choices={layouts}
              value={layout}
              onChange={(value) => setValue(['export', 'layout'], value)}
            />
          </div>
        )}
        <div className="labelled">
          Export folder
          <TextInput path={['export', 'out']} label="Export folder" placeholder={out} />
        </div>
        <AddRootButton />
        <span className="spacer" />
        {preview && (
          <WriteButton
            text={live.text}
            preview={preview}
            out={out}
            firstRoot={exportedRoots(file)[0] ?? out}
            isCurrent={isCurrent}
            onDone={refresh}
          />
        )}
      </div>
      <RootList />
      {preview && notices.length > 0 && (
        <div className="export-notices stack tight" tabIndex={0} role="group" aria-label="Notes">
          {notices.map((notice) => (
            <Notice
              key={notice}
              notice={notice}
              isGrave={[preview.stateMove, replaced, ...preview.notKept].includes(notice)}
            />
          ))}
        </div>
      )}
      {preview && <ExportEffect changes={preview.changes} isCurrent={isCurrent} />}
      {errors.length > 0 && (
        <div className="export-blocked">
          <h2>Fix {counted(errors.length, errors.every(isError) ? 'error' : 'problem')} to export</h2>
          <ProblemList problems={errors} />
        </div>
      )}
      {!live && errors.length === 0 && (
        <EmptyState title="No preview yet">The preview appears when the checks have finished.</EmptyState>
      )}
      {live?.problem && <EmptyState title="The export cannot be prepared">{live.problem}</EmptyState>}
      {preview && <FileBrowser changes={preview.changes} />}
    </div>
  );
}
