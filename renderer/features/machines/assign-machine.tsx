import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { within } from '../../../shared/diagnostics/origin';
import type { ListedMachine } from '../../../shared/programme/coverage/machine';
import { isList, valueAt } from '../../../shared/support/json';
import { Dropdown } from '../../components/choices';
import { edit } from '../../store/edit/values';
import { tell } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';

/** Puts a machine on one of the project's schedules, by its ID. */
export function AssignMachine({ machine }: { readonly machine: ListedMachine }): ReactElement | null {
  const { project, members } = useProgramme();
  const [chosen, choose] = useState(-1);
  const { id, location, os } = machine;
  const suitable = members.filter(
    ({ code, schedule, systems }) =>
      !code && schedule.kind === 'update-manager' && (!os || systems.includes(os)),
  );
  // An assignment that is not in the machine's own region fails.
  if (!id || !location || suitable.length === 0) return null;
  const assign = (): void => {
    const { name, origin } = suitable[chosen]?.schedule ?? {};
    if (origin?.kind !== 'project') return;
    const present = valueAt(project?.file, [...origin.path, 'machines']);
    edit([
      { origin: within(origin, 'machines', isList(present) ? present.length : 0), value: { id, location } },
    ]);
    tell('success', `Added ${machine.name} to ${name}.`);
  };
  return (
    <div className="row wrap">
      <Dropdown
        label="Schedule to add it to"
        choices={suitable.map(({ schedule }, position) => ({ value: position, label: schedule.name }))}
        value={chosen}
        onChange={choose}
      />
      <Button disabled={chosen < 0} onClick={assign}>
        Add to schedule
      </Button>
    </div>
  );
}
