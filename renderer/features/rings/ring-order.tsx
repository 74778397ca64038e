import { Button } from '@fluentui/react-components';
import {
  ArrowDown16Regular,
  ArrowUp16Regular,
  Delete16Regular,
  Rename16Regular,
} from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { Edit } from '../../../shared/diagnostics/finding';
import type { Programme } from '../../../shared/programme/programme';
import { addingRing, movingRing, removingRing, renamingRing } from '../../../shared/programme/rings/edit';
import { membersByRing } from '../../../shared/programme/rings/summary';
import { counted } from '../../../shared/support/words';
import { useReveal } from '../../components/field';
import { FormDialog, TextRow } from '../../components/form-dialog';
import { IconButton } from '../../components/icon-button';
import { RingMark } from '../../components/ring-mark';
import { editProject } from '../../store/edit/project';
import { tell, telling } from '../../store/ui';

interface NameProps {
  readonly programme: Programme;
  /** Null for a new ring. */
  readonly ring: string | null;
  readonly onClose: () => void;
}

function NameDialog({ programme, ring, onClose }: NameProps): ReactElement {
  const [name, setName] = useState(ring ?? '');
  const edits = (): Edit[] =>
    ring === null ? addingRing(programme, name) : renamingRing(programme, ring, name);
  return (
    <FormDialog
      title={ring === null ? 'Add a ring' : `Rename ${ring}`}
      action={ring === null ? 'Add' : 'Rename'}
      submit={() => editProject(edits())}
      onClose={onClose}
    >
      <TextRow
        label="Ring name"
        value={name}
        onChange={setName}
        hint={
          ring !== null &&
          'Its schedules and freezes get the new ring name. Schedule names and the tags in scopes stay as they are.'
        }
      />
    </FormDialog>
  );
}

function remove(programme: Programme, ring: string): void {
  telling(() => {
    editProject(removingRing(programme, ring));
    tell('info', `Removed the ring ${ring}. Its schedules now have no ring. Undo brings it back.`);
  });
}

export function RingOrder({ programme }: { readonly programme: Programme }): ReactElement {
  const [naming, setNaming] = useState<Pick<NameProps, 'ring'> | null>(null);
  const { rings } = programme;
  const members = membersByRing(programme);
  const move = (ring: string, position: number): void => editProject(movingRing(programme, ring, position));
  return (
    <div className="stack tight" ref={useReveal(['rings'])}>
      <div className="row">
        <h3>Order</h3>
        <span className="hint spacer">The top ring is patched first</span>
        <Button size="small" onClick={() => setNaming({ ring: null })}>
          Add a ring…
        </Button>
      </div>
      {rings.length === 0 && <span className="muted">No rings yet.</span>}
      <ol className="ring-rows" aria-label="Order of rings">
        {rings.map((ring, index) => (
          <li key={ring} className="row">
            <RingMark index={index} />
            <strong className="ring-name">{ring}</strong>
            <span className="hint spacer">{counted(members.get(index)?.length ?? 0, 'schedule')}</span>
            <span className="ring-tools">
              <IconButton
                label={`Move ${ring} earlier`}
                size="small"
                icon={<ArrowUp16Regular />}
                disabled={index === 0}
                onClick={() => move(ring, index - 1)}
              />
              <IconButton
                label={`Move ${ring} later`}
                size="small"
                icon={<ArrowDown16Regular />}
                disabled={index === rings.length - 1}
                onClick={() => move(ring, index + 1)}
              />
              <IconButton
                label={`Rename ${ring}`}
                size="small"
                icon={<Rename16Regular />}
                onClick={() => setNaming({ ring })}
              />
              <IconButton
                label={`Remove ${ring}`}
                size="small"
                icon={<Delete16Regular />}
                onClick={() => remove(programme, ring)}
              />
            </span>
          </li>
        ))}
      </ol>
      {naming && <NameDialog programme={programme} ring={naming.ring} onClose={() => setNaming(null)} />}
    </div>
  );
}
