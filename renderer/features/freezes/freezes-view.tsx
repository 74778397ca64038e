import { Button } from '@fluentui/react-components';
import { Add16Regular, ArrowImport16Regular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement } from 'react';
import { horizonOf } from '../../../shared/checks/check';
import { appliesFor, type Apply } from '../../../shared/programme/applies';
import { addingFreezes } from '../../../shared/programme/freezes/adding';
import { describeImport, importFreezes } from '../../../shared/programme/freezes/import/read';
import { freezeStates, whatEnforcingMeans, type FreezeState } from '../../../shared/programme/freezes/state';
import type { Programme } from '../../../shared/programme/programme';
import type { FreezeEntry } from '../../../shared/project/schema';
import { valueOf } from '../../../shared/schedule/field';
import type { SavedList } from '../../../shared/support/saved-list';
import { dayOf, firstDayOf, monthOf, type Instant } from '../../../shared/time/calendar';
import { isoDay } from '../../../shared/time/format';
import { Disclosure } from '../../components/disclosure';
import { EmptyState } from '../../components/empty-state';
import { Note } from '../../components/note';
import { Page } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { PickFileButton } from '../../components/pick-file-button';
import { editFreezes } from '../../store/edit/due-starts';
import { reveal } from '../../store/edit/schedules';
import { attempt, useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import '../../styles/freezes.css';
import { ApplyRows } from './apply-rows';
import { DueStarts } from './due-starts';
import { FreezeCard } from './freeze-card';
import { FreezeSettings } from './freeze-settings';
import { FreezeStanding } from './freeze-standing';
import { GapRows } from './schedule-rows';
import { useGaps } from './use-gaps';

const present = (): readonly FreezeEntry[] => useWorkingCopy.getState().file?.freezes ?? [];

function addAndShow(programme: Programme, entries: readonly FreezeEntry[]): void {
  if (entries.length === 0) return;
  const before = present();
  editFreezes(addingFreezes(programme, entries, horizonOf(useUi.getState().now)));
  reveal(['freezes', before.length, 'name']);
}

function addFreeze(programme: Programme): void {
  const first = firstDayOf(monthOf(dayOf(useUi.getState().now)) + 1);
  addAndShow(programme, [
    { name: `Freeze ${present().length + 1}`, from: isoDay(first), to: isoDay(first + 6) },
  ]);
}

function appliesForSkips({ members }: Programme, now: Instant): Apply[] {
  const skipping = members.filter(({ schedule }) => schedule.skipRuns?.length);
  return appliesFor(skipping, now, horizonOf(now)).filter(({ stretch }) => !stretch);
}

export function FreezesView(): ReactElement {
  const programme = useProgramme();
  const now = useUi((state) => state.now);
  const [imported, setImported] = useState<string | null>(null);
  const states = useMemo(() => freezeStates(programme, now, horizonOf(now)), [programme, now]);
  const ofSkips = useMemo(() => appliesForSkips(programme, now), [programme, now]);
  const gaps = useGaps();
  const entries = programme.project?.file.freezes ?? [];

  const stateAt = (index: number): FreezeState | undefined => {
    const field = programme.project?.freezes[index];
    return field && states.find(({ freeze }) => freeze === valueOf(field));
  };
  const importFile = async (list: SavedList, name: string): Promise<void> => {
    setImported(null);
    const found = await importFreezes({ list, name }, present(), now, horizonOf(now));
    addAndShow(programme, found.entries);
    setImported(`${name}: ${describeImport(found).join('\n')}`);
  };
  const tools = (
    <>
      <Button icon={<Add16Regular />} onClick={() => addFreeze(programme)}>
        Add freeze
      </Button>
      <PickFileButton
        label="Import ICS, CSV or Excel…"
        icon={<ArrowImport16Regular />}
        accept=".ics,.ical,.xlsx,.csv,.tsv,.txt"
        onPick={(list, name) => attempt(importFile(list, name))}
      />
    </>
  );
  return (
    <Page title="Freezes" tools={tools}>
      <Disclosure summary="A freeze stops windows only if you apply it at the right time. Why?">
        {whatEnforcingMeans}
      </Disclosure>
      {imported !== null && (
        <Note
          severity="info"
          isAlert
          actions={
            <Button size="small" onClick={() => setImported(null)}>
              Dismiss
            </Button>
          }
        >
          {imported}
        </Note>
      )}
      <DueStarts />
      <FreezeSettings />
      <PagedList
        path={['freezes']}
        items={entries}
        show={(entry, index) => (
          <FreezeCard key={index} entry={entry} index={index}>
            <FreezeStanding state={stateAt(index)} gaps={gaps ?? []} />
          </FreezeCard>
        )}
      />
      <ApplyRows title="When to apply for skipped runs" applies={ofSkips} />
      {!gaps && <p className="muted">Looking for machines that go unpatched for too long…</p>}
      <GapRows
        title="Machines that skipped runs leave unpatched for too long"
        gaps={gaps ?? []}
        isShown={({ freezes }) => freezes.length === 0}
      />
      {entries.length === 0 && (
        <EmptyState title="No freezes yet">
          Add the days on which nothing may be patched, or import the change board’s calendar.
        </EmptyState>
      )}
    </Page>
  );
}
