import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { scheduleIndexOf } from '../../../shared/checks/check';
import { ringIndexOf, type Member, type Programme } from '../../../shared/programme/programme';
import { ringOriginOf } from '../../../shared/programme/rings/edit';
import { whyLeftOut } from '../../../shared/programme/rings/summary';
import { choicesOf, Dropdown } from '../../components/choices';
import { PagedList } from '../../components/paged-list';
import { RingMark } from '../../components/ring-mark';
import { editProject } from '../../store/edit/project';
import { revealMember } from '../../store/edit/schedules';

const noRing = { value: '', label: 'No ring' };

function MemberRow({
  programme,
  member,
}: {
  readonly programme: Programme;
  readonly member: Member;
}): ReactElement {
  const { schedule, systems, code } = member;
  const index = ringIndexOf(programme, schedule);
  const ring = programme.rings[index] ?? schedule.ring ?? '';
  const unlisted = index < 0 && ring ? [{ value: ring, label: `${ring} (not in the list of rings)` }] : [];
  const reason = whyLeftOut(member);
  return (
    <div className="row ring-member">
      <RingMark index={index} />
      <div className="spacer">
        <Link className="wrapping" onClick={() => revealMember(member)}>
          {schedule.name}
        </Link>
        <div className="hint wrapping">
          {reason === null
            ? `${systems.join(' and ')}${code ? ', in code' : ''}`
            : `Not checked for ring order. ${reason}`}
        </div>
      </div>
      <Dropdown
        label={`Ring of ${schedule.name}`}
        choices={[...choicesOf(programme.rings), ...unlisted, noRing]}
        value={ring}
        onChange={(value) =>
          editProject([{ origin: ringOriginOf(programme, member), value: value || undefined }])
        }
      />
    </div>
  );
}

export function RingMembers({ programme }: { readonly programme: Programme }): ReactElement | null {
  const [filter, setFilter] = useState('all');
  const { members, rings } = programme;
  if (members.length === 0) return null;
  const filters = [
    { value: 'all', label: 'All' },
    ...rings.map((ring, index) => ({ value: String(index), label: `In ${ring}` })),
    { value: '-1', label: 'In no ring' },
  ];
  const chosen = filters.some(({ value }) => value === filter) ? filter : 'all';
  // Not sorted by ring, so that a row does not move from under the keyboard when its ring changes.
  const shown = members.filter(
    ({ schedule }) => chosen === 'all' || String(ringIndexOf(programme, schedule)) === chosen,
  );
  return (
    <section className="stack tight" aria-label="Schedules and their rings">
      <div className="row">
        <h3 className="spacer">Schedules</h3>
        <Dropdown label="Show schedules" choices={filters} value={chosen} onChange={setFilter} />
      </div>
      {shown.length === 0 && <span className="muted">None.</span>}
      <div className="ring-rows">
        <PagedList
          path={['rings']}
          items={shown}
          show={(member) => (
            <MemberRow
              key={member.code?.key ?? scheduleIndexOf(member.schedule.origin)}
              programme={programme}
              member={member}
            />
          )}
        />
      </div>
    </section>
  );
}
