import { Link } from '@fluentui/react-components';
import { Fragment, type ReactElement } from 'react';
import { describeOverlap, type Double } from '../../../shared/programme/coverage/doubles';
import type { ListedMachine } from '../../../shared/programme/coverage/machine';
import { patchFaultsOf, remedyFor } from '../../../shared/programme/coverage/patch-settings';
import { describeCause } from '../../../shared/programme/coverage/words';
import { ringIndexOf } from '../../../shared/programme/programme';
import { guidPattern } from '../../../shared/schedule/azure-names';
import { notesOn } from '../../../shared/schedule/runs';
import { sameJson } from '../../../shared/support/json';
import { fileAndLine } from '../../../shared/support/place';
import { capitalised, firstLines, listInWords } from '../../../shared/support/words';
import { formatInZone } from '../../../shared/time/format';
import { Note } from '../../components/note';
import { RingMark } from '../../components/ring-mark';
import { useChecks } from '../../store/checks/findings';
import { revealMember } from '../../store/edit/schedules';
import { useProgramme } from '../../store/workspace/programme';
import { AssignMachine } from './assign-machine';
import { CopyBlock } from './copy-block';
import { StateMark, type MachineRow } from './state-mark';

function factsOf(machine: ListedMachine): [label: string, value: string | null][] {
  const { type, tags, unknownTags, origin, resource, source } = machine;
  const tagLines = [
    ...tags.flatMap(({ name, value }) => (value ? [`${name}: ${value}`] : [])),
    ...(unknownTags === 'rest'
      ? [tags.length > 0 ? 'Others unknown' : 'Unknown']
      : unknownTags.map((name) => `${name} is unknown`)),
  ];
  const places = [
    ...(source === 'list' && origin.kind === 'code' ? [`${origin.file}:${origin.line}`] : []),
    ...(resource ? [fileAndLine(resource.place), resource.address] : []),
  ];
  return [
    ['Type', type && { vm: 'Azure VM', arc: 'Arc machine' }[type]],
    ['OS', machine.os],
    ['Subscription', subscriptionOf(machine)],
    ['Resource group', machine.resourceGroup],
    ['Region', machine.location],
    ['Tags', tagLines.join('\n') || 'None'],
    ['Found in', places.join('\n') || 'A schedule that names it'],
  ];
}

function subscriptionOf({ subscription, subscriptionName }: ListedMachine): string | null {
  const id = guidPattern.test(subscription ?? '') ? subscription : null;
  return [subscriptionName, id].filter(Boolean).join('\n') || null;
}

function Remedy({ machine }: { readonly machine: ListedMachine }): ReactElement {
  const { where, lines } = remedyFor(machine);
  return (
    <>
      <Note severity="warning">
        {capitalised(listInWords(patchFaultsOf(machine) ?? []))}. Set these {where}:
      </Note>
      <CopyBlock what="the settings" text={lines.join('\n')} />
    </>
  );
}

const mostOverlaps = 3;

function DoubleNote({ double: { schedules, overlaps } }: { readonly double: Double }): ReactElement {
  if (overlaps.length === 0)
    return (
      <Note severity="info">
        {schedules} schedules patch this machine, at different times. If that is not meant, take it out of
        one.
      </Note>
    );
  const lines = firstLines(overlaps.map(describeOverlap), mostOverlaps);
  return (
    <Note severity="warning">
      {lines.join(' ')} A machine takes one run at a time, so move one of them, or take the machine out of
      one.
    </Note>
  );
}

const mostSchedules = 100;

export function MachineDetails({ status }: { readonly status: MachineRow }): ReactElement {
  const { machine, state, causes, members, next, double } = status;
  const programme = useProgramme();
  const uncovered = useChecks().ofProgramme.find(
    (finding) =>
      finding.code === 'machine-uncovered' &&
      sameJson(finding.origin, machine.origin) &&
      finding.machine === machine.name,
  );
  return (
    <section className="machine-details stack" aria-label="Details" tabIndex={0}>
      <h3 className="wrapping">{machine.name}</h3>
      <StateMark status={status} />
      {double && <DoubleNote double={double} />}
      {uncovered && <Note severity="warning">{uncovered.message}</Note>}
      {uncovered && <AssignMachine key={machine.id} machine={machine} />}
      {state === 'misconfigured' && <Remedy machine={machine} />}
      {causes.map((cause) => (
        <Note key={cause} severity="info">
          {describeCause(cause, programme)}
        </Note>
      ))}
      <dl>
        {members.length > 0 && <dt>Schedules</dt>}
        {members.slice(0, mostSchedules).map((member, index) => (
          <dd key={index} className="row">
            <RingMark index={ringIndexOf(programme, member.schedule)} />
            <Link as="button" onClick={() => revealMember(member)}>
              {member.schedule.name}
            </Link>
          </dd>
        ))}
        {members.length > mostSchedules && <dd>and {members.length - mostSchedules} more</dd>}
        {next && (
          <>
            <dt>Next window</dt>
            <dd className="wrapping">{[formatInZone(next.start, next.zone), ...notesOn(next)].join('\n')}</dd>
          </>
        )}
        {factsOf(machine).map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd className="wrapping">{value ?? 'Unknown'}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
