import { useEffect, useEffectEvent, useMemo, useState, type ReactElement } from 'react';
import { compareModules, type VersionComparison } from '../../../../shared/modules/bump/compare';
import { nextTag, wrappersToFollow } from '../../../../shared/modules/bump/follow';
import type { Level } from '../../../../shared/modules/bump/level';
import { lineFrom, otherOwnerOf, releaseLineOf } from '../../../../shared/modules/bump/release-line';
import { isModulePath, ModuleTree } from '../../../../shared/modules/tree/tree';
import { unique } from '../../../../shared/support/collections';
import { joinPath } from '../../../../shared/support/paths';
import { messageOf } from '../../../../shared/support/user-error';
import { capitalised } from '../../../../shared/support/words';
import { choicesOf, Dropdown } from '../../../components/choices';
import { FormRow, Section } from '../../../components/field';
import { Note } from '../../../components/note';
import { textOfFile } from '../../../components/picked-file';
import { ask } from '../../../store/host';
import { attempt } from '../../../store/ui';
import { useWorkingCopy } from '../../../store/workspace/working-copy';
import { FileButton } from '../controls/file-button';
import type { TabProps } from '../props';

const saved = 'The saved files';

/** What the module is compared with. */
interface Baseline {
  readonly label: string;
  readonly tag?: string;
  readonly files: ReadonlyMap<string, string>;
}

/** The tree with a picked folder in the module's place, so that the Bricks beside it are still found. */
async function baselineFrom(
  { tree, module: { folder } }: TabProps,
  picked: readonly File[],
): Promise<Baseline> {
  const files = new Map(
    [...tree.source.files].filter(([path]) => folder !== '.' && !path.startsWith(`${folder}/`)),
  );
  for (const file of picked) {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, '');
    if (isModulePath(path)) files.set(joinPath(folder, path), await textOfFile(file));
  }
  return { label: `The folder ${picked[0]?.webkitRelativePath.split('/')[0] ?? ''}`, files };
}

const levelMeanings: Readonly<Record<Level, string>> = {
  major: 'Existing module calls may fail, or a resource may be replaced.',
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

const baselineAt = async (tag: string): Promise<Baseline> => ({
  label: tag,
  tag,
  files: new Map(await ask('modules.readAtTag', tag)),
});

export function VersionTab(props: TabProps): ReactElement {
  const { tree, module } = props;
  const stored = useWorkingCopy((state) => state.storedCode);
  const [tags, setTags] = useState<readonly string[]>([]);
  // Undefined until Git has answered, so that no verdict is shown against the wrong version.
  const [chosen, choose] = useState<Baseline | typeof saved>();
  const line = releaseLineOf(tags, tree, module);
  const start = useEffectEvent((found: readonly string[]): void => {
    setTags(found);
    const { latest } = releaseLineOf(found, tree, module);
    if (latest === undefined) choose(saved);
    else attempt(baselineAt(latest).then(choose));
  });
  useEffect(() => attempt(ask('modules.listTags', null).then((found) => start(found))), []);
  const baseline = chosen === saved ? { label: saved, files: stored, tag: undefined } : chosen;
  const files = baseline?.files;
  const comparison = useMemo(() => {
    if (!files) return undefined;
    const before = new ModuleTree({ name: tree.source.name, files }, tree);
    try {
      return before.at(module.folder) ? compareModules(before, tree, module.folder) : null;
    } catch (error) {
      return messageOf(error);
    }
  }, [tree, module, files]);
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
              choices={choicesOf(unique([saved, ...offered, label]))}
              value={label}
              onChange={(value) =>
                tags.includes(value) ? attempt(baselineAt(value).then(choose)) : choose(saved)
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
