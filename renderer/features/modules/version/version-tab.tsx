import { useEffect, useEffectEvent, useMemo, useState, type ReactElement } from 'react';
import { compareModules, type VersionComparison } from '../../../../shared/modules/bump/compare';
import { nextTag, wrappersToFollow } from '../../../../shared/modules/bump/follow';
import type { Level } from '../../../../shared/modules/bump/level';
import { lineFrom, otherOwnerOf, releaseLineOf } from '../../../../shared/modules/bump/release-line';
import { ModuleTree } from '../../../../shared/modules/tree/tree';
import { unique } from '../../../../shared/support/collections';
import { messageOf } from '../../../../shared/support/user-error';
import { capitalised } from '../../../../shared/support/words';
import { choicesOf, Dropdown } from '../../../components/choices';
import { FormRow, Section } from '../../../components/field';
import { Note } from '../../../components/note';
import { ask } from '../../../store/host';
import { attempt } from '../../../store/ui';
import { useWorkingCopy } from '../../../store/workspace/working-copy';
import { FileButton } from '../controls/file-button';
import type { TabProps } from '../props';
import { baselineAt, baselineFrom, savedFiles, useReadFiles, type Baseline } from './baseline';

const levelMeanings: Readonly<Record<Level, string>> = {
  major: 'Tell the module’s users what changes for them before they upgrade.',
  minor: 'The module has a new feature, and existing module calls keep working.',
  patch: 'The module has a fix, and existing module calls keep working.',
  none: 'The code is the same, apart from comments and layout.',
};

function Outcome({
  tree,
  module,
  comparison: { level, reasons },
  tag,
}: TabProps & { readonly comparison: VersionComparison; readonly tag: string | null }): ReactElement {
  const followers = level === 'none' ? [] : wrappersToFollow(tree, module);
  return (
    <>
      <Section title="Next release">
        <p className="bump-level" role="status">
          <strong>{level === 'none' ? 'No changes' : capitalised(level)}</strong>
          {tag !== null && (
            <>
              {' '}
              · next tag <code>{tag}</code>
            </>
          )}
        </p>
        <p className="hint">{levelMeanings[level]}</p>
        <table className="facts" aria-label="Reasons">
          <tbody>
            {reasons.map((reason, index) => (
              <tr key={index}>
                <th scope="row" className="muted">
                  {reason.level === 'none' ? 'note' : reason.level}
                </th>
                <td className="wrapping">{reason.message}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      {level !== 'none' && (
        <Section title="Wrappers that need a release too">
          {followers.length === 0 && <p className="hint">No Wrapper in the open folder uses this module.</p>}
          {followers.map(({ folder, why }) => (
            <p key={folder} className="wrapping">
              <code>{folder}</code> <span className="muted">{why}</span>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}

export function VersionTab(props: TabProps): ReactElement {
  const { tree, module } = props;
  const stored = useWorkingCopy((state) => state.storedCode);
  const [tags, setTags] = useState<readonly string[]>([]);
  // Undefined until Git has answered, so that no verdict is shown against the wrong version.
  const [baseline, choose] = useState<Baseline>();
  const line = releaseLineOf(tags, tree, module);
  const start = useEffectEvent((found: readonly string[]): void => {
    setTags(found);
    const { latest } = releaseLineOf(found, tree, module);
    if (latest === undefined) choose(savedFiles);
    else attempt(baselineAt(latest).then(choose));
  });
  useEffect(() => attempt(ask('modules.listTags', null).then((found) => start(found))), []);
  const files = baseline && (baseline.files ?? stored);
  const readFiles = useReadFiles(props, baseline);
  const comparison = useMemo(() => {
    if (!files || !readFiles) return undefined;
    const before = new ModuleTree({ name: tree.source.name, files }, tree);
    try {
      return before.at(module.folder) ? compareModules(before, tree, module.folder, readFiles) : null;
    } catch (error) {
      return messageOf(error);
    }
  }, [tree, module, files, readFiles]);
  const offered = unique([...line.tags, ...tags.filter((tag) => !otherOwnerOf(tag, tree, module))]);
  const label = baseline?.label ?? 'Choose a version';
  const untagged = `No Git tag was found for this module. Its first release would be ${line.firstTag}.`;
  return (
    <>
      <Section title="Compare">
        <FormRow label="With" hint={baseline && line.tags.length === 0 && untagged}>
          <div className="row wrap">
            <Dropdown
              label="Compare with"
              choices={choicesOf(unique([savedFiles.label, ...offered, label]))}
              value={label}
              onChange={(value) =>
                tags.includes(value) ? attempt(baselineAt(value).then(choose)) : choose(savedFiles)
              }
            />
            <FileButton
              label="Choose a folder…"
              accept="folder"
              onPick={async (picked) => choose(await baselineFrom(props, picked))}
            />
          </div>
        </FormRow>
        {comparison === null && (
          <p className="hint">That version does not have this module, so there is nothing to compare.</p>
        )}
        {typeof comparison === 'string' && <Note severity="error">{comparison}</Note>}
      </Section>
      {comparison && typeof comparison === 'object' && (
        <Outcome
          {...props}
          comparison={comparison}
          tag={nextTag(lineFrom(baseline?.tag, tags, line), comparison.level, line.firstTag)}
        />
      )}
    </>
  );
}
