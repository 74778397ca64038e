import { Button } from '@fluentui/react-components';
import { Add16Regular, Dismiss16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Edit } from '../../../shared/diagnostics/finding';
import { inProject } from '../../../shared/diagnostics/origin';
import { rootsTaking, topFolder } from '../../../shared/project/export-roots';
import type { ExportRootEntry, ProjectFile } from '../../../shared/project/schema';
import { listOrNothing } from '../../../shared/project/spell';
import { groupBy } from '../../../shared/support/collections';
import { sameIgnoringCase } from '../../../shared/support/spelling';
import { commas } from '../../../shared/support/typed-list';
import { counted } from '../../../shared/support/words';
import { Chips, choicesOf } from '../../components/choices';
import { TextInput, useReveal } from '../../components/field';
import { IconButton } from '../../components/icon-button';
import { TokenInput } from '../../components/token-input';
import { reveal } from '../../store/edit/schedules';
import { edit, setValue, typeValue } from '../../store/edit/values';
import { useProject } from '../../store/workspace/derived';

const listPath = ['export', 'roots'] as const;

/** Each once, in the first spelling that the project has. */
function ringsOf({ rings = [], schedules, export: { roots = [] } = {} }: ProjectFile): string[] {
  const all = [
    ...rings,
    ...schedules.map(({ ring = '' }) => ring),
    ...roots.flatMap((root) => root.rings ?? []),
  ];
  const named = all.map((ring) => ring.trim()).filter(Boolean);
  return Array.from(groupBy(named, (ring) => ring.toLowerCase()).values(), ([first]) => first);
}

const takesRing = ({ rings = [] }: ExportRootEntry, ring: string): boolean =>
  rings.some((each) => sameIgnoringCase(each.trim(), ring));

/** A ring that one root gains, the others lose. */
function togglingRing(roots: readonly ExportRootEntry[], index: number, ring: string): Edit[] {
  const isGained = !takesRing(roots[index] ?? { folder: '' }, ring);
  return roots.flatMap((root, at): Edit[] => {
    if (at !== index && !(isGained && takesRing(root, ring))) return [];
    const others = (root.rings ?? []).filter((each) => !sameIgnoringCase(each.trim(), ring));
    const value = listOrNothing(at === index && isGained ? [...others, ring] : others);
    return [{ origin: inProject(...listPath, at, 'rings'), value }];
  });
}

function RootRow({ root, index }: { readonly root: ExportRootEntry; readonly index: number }): ReactElement {
  const { file } = useProject();
  const roots = file.export?.roots ?? [];
  const path = [...listPath, index];
  const title = `Root ${index + 1}`;
  const rings = ringsOf(file);
  const count = file.schedules.filter((entry) => rootsTaking(entry, file).includes(root)).length;
  return (
    <div className="export-root" role="group" aria-label={title} ref={useReveal(path)}>
      <TextInput
        path={[...path, 'folder']}
        label={`${title} folder`}
        placeholder="Such as envs/dev"
        isRequired
      />
      <Chips
        choices={choicesOf(rings)}
        chosen={rings.filter((ring) => takesRing(root, ring))}
        onToggle={(ring) => edit(togglingRing(roots, index, ring))}
      />
      <TokenInput
        label={`${title} schedules`}
        values={root.schedules}
        placeholder="None"
        suggestions={file.schedules.map(({ name }) => name)}
        separators={commas}
        onChange={(names) => typeValue([...path, 'schedules'], listOrNothing(names))}
      />
      <TextInput
        path={[...path, 'subscriptionId']}
        label={`${title} subscription`}
        placeholder="Same as the project"
      />
      <span className="muted small">{counted(count, 'schedule')}</span>
      <IconButton
        label={`Remove ${title.toLowerCase()}`}
        size="small"
        icon={<Dismiss16Regular />}
        onClick={() => setValue(roots.length > 1 ? path : listPath, undefined)}
      />
    </div>
  );
}

export function RootList(): ReactElement | null {
  const roots = useProject().file.export?.roots ?? [];
  if (roots.length === 0) return null;
  return (
    <section className="export-roots" aria-label="Roots">
      <div className="export-root muted small" aria-hidden>
        <span>Root module’s folder, inside the export folder</span>
        <span>Rings that it deploys</span>
        <span>Other schedules that it deploys</span>
        <span>Subscription ID</span>
      </div>
      {roots.map((root, index) => (
        <RootRow key={index} root={root} index={index} />
      ))}
    </section>
  );
}

/** The root that the project has without a list. It keeps all its schedules, so that no state need be moved yet. */
function onlyRoot(file: ProjectFile): ExportRootEntry {
  const unringed = file.schedules.filter(({ ring }) => !ring?.trim()).map(({ name }) => name);
  return { folder: topFolder, rings: listOrNothing(ringsOf(file)), schedules: listOrNothing(unringed) };
}

export function AddRootButton(): ReactElement {
  const { file } = useProject();
  const add = (): void => {
    const { length } = file.export?.roots ?? [];
    if (length > 0) setValue([...listPath, length], { folder: '' });
    else setValue(listPath, [onlyRoot(file), { folder: '' }]);
    reveal([...listPath, Math.max(length, 1)]);
  };
  return (
    <Button icon={<Add16Regular />} onClick={add}>
      Add root module
    </Button>
  );
}
