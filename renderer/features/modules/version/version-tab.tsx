import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { compareModules, type VersionComparison } from '../../../../shared/modules/bump/compare';
import { nextTag, wrappersToFollow } from '../../../../shared/modules/bump/follow';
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

function Outcome({
  tree,
  module,
  comparison: { level, reasons },
  tags,
}: TabProps & { readonly comparison: VersionComparison; readonly tags: readonly string[] }): ReactElement {
  const tag = nextTag(tags, level);
  const followers = level === 'none' ? [] : wrappersToFollow(tree, module);
  return (
    <>
      <Section title="Level">
        <p className="bump-level" role="status">
          <strong>{level === 'none' ? 'Nothing to release' : capitalised(level)}</strong>
          {tag !== null && (
            <>
              {' '}
              · next tag <code>{tag}</code>
            </>
          )}
        </p>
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
        <Section title="Wrappers that must follow">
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
  const [chosen, choose] = useState<Baseline | null>(null);
  const chooseTag = async (tag: string): Promise<void> =>
    choose({ label: tag, files: new Map(await ask('modules.readAtTag', tag)) });
  useEffect(() => {
    const start = async (): Promise<void> => {
      const found = await ask('modules.listTags', null);
      setTags(found);
      if (found[0]) await chooseTag(found[0]);
    };
    attempt(start());
  }, []);
  const { label, files } = chosen ?? { label: saved, files: stored };
  const comparison = useMemo(() => {
    const before = new ModuleTree({ name: tree.source.name, files }, tree);
    try {
      return before.at(module.folder) ? compareModules(before, tree, module.folder) : null;
    } catch (error) {
      return messageOf(error);
    }
  }, [tree, module, files]);
  return (
    <>
      <Section title="Compare">
        <FormRow label="With" hint={tags.length === 0 && 'Git has no tags here.'}>
          <div className="row">
            <Dropdown
              label="Compare with"
              choices={choicesOf(unique([saved, ...tags, label]))}
              value={label}
              onChange={(value) => (tags.includes(value) ? attempt(chooseTag(value)) : choose(null))}
            />
            <FileButton
              label="An earlier folder…"
              accept="folder"
              onPick={async (picked) => choose(await baselineFrom(props, picked))}
            />
          </div>
        </FormRow>
        {comparison === null && (
          <p className="hint">The module is not there, so this would be its first release.</p>
        )}
        {typeof comparison === 'string' && <Note severity="error">{comparison}</Note>}
      </Section>
      {comparison !== null && typeof comparison === 'object' && (
        <Outcome {...props} comparison={comparison} tags={tags} />
      )}
    </>
  );
}
