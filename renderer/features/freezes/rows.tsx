import { Button, Link } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import { ringIndexOf, type Member } from '../../../shared/programme/programme';
import { RingMark } from '../../components/ring-mark';
import { revealMember } from '../../store/edit/schedules';
import { useProgramme } from '../../store/workspace/programme';

const rowsAtFirst = 6;
const rowsAtOnce = 50;

export function MemberLink({ member }: { readonly member: Member }): ReactElement {
  const programme = useProgramme();
  return (
    <span className="row member-link">
      {programme.rings.length > 0 && <RingMark index={ringIndexOf(programme, member.schedule)} />}
      <Link as="button" className="wrapping" onClick={() => revealMember(member)}>
        {member.schedule.name}
      </Link>
    </span>
  );
}

export function Rows({
  title,
  action,
  rows,
}: {
  readonly title: string;
  readonly action?: ReactNode;
  readonly rows: readonly ReactElement[];
}): ReactElement | null {
  const [most, setMost] = useState(rowsAtFirst);
  if (rows.length === 0) return null;
  return (
    <div>
      <div className="row freeze-rows-heading">
        <h3 className="spacer">{title}</h3>
        {action}
      </div>
      <ul className="freeze-rows" aria-label={title}>
        {rows.slice(0, most)}
      </ul>
      {rows.length > most && (
        <Button size="small" appearance="subtle" onClick={() => setMost(most + rowsAtOnce)}>
          Show more ({rows.length - most} left)
        </Button>
      )}
    </div>
  );
}
